/** One package for each library's adapter, which alone imports that library. */
@NullMarked
package dev.kvbench.stores;

import org.jspecify.annotations.NullMarked;

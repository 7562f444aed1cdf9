/** H2's MVStore. */
@NullMarked
package dev.kvbench.stores.mvstore;

import org.jspecify.annotations.NullMarked;

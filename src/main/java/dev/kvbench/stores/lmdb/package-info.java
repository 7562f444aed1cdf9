/** What the four LMDB bindings share, so that they differ in nothing but the binding. */
@NullMarked
package dev.kvbench.stores.lmdb;

import org.jspecify.annotations.NullMarked;

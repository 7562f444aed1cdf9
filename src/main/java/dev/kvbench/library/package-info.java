/** Finds other builds of a store's library, in Maven repositories or as files. */
@NullMarked
package dev.kvbench.library;

import org.jspecify.annotations.NullMarked;

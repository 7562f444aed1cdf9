/** Chronicle Map, a hash map in a memory-mapped file. */
@NullMarked
package dev.kvbench.stores.chronicle;

import org.jspecify.annotations.NullMarked;

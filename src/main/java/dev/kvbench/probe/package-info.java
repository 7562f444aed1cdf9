/**
 * What the machine says: blocks on disk, the page cache, memory, CPU time and I/O. {@code Meter}
 * sums what a process spends in a window. What a platform cannot give is absent, never zero.
 * Scratch folders and their locks are here too.
 */
@NullMarked
package dev.kvbench.probe;

import org.jspecify.annotations.NullMarked;

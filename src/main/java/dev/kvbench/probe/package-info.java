/** What the machine says: blocks on disk, the page cache, memory, CPU time and I/O. */
@NullMarked
package dev.kvbench.probe;

import org.jspecify.annotations.NullMarked;

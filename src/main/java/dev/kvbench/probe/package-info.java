/** What the machine says: blocks on disk, memory, processor. */
@NullMarked
package dev.kvbench.probe;

import org.jspecify.annotations.NullMarked;

/** Starts, parks and ends worker JVMs, and caps their memory. Start with {@code WorkerHandle}. */
@NullMarked
package dev.kvbench.run.process;

import org.jspecify.annotations.NullMarked;

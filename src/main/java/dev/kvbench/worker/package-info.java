/** The child JVM. {@code WorkerMain} passes each command to an engine, and prints the reply. */
@NullMarked
package dev.kvbench.worker;

import org.jspecify.annotations.NullMarked;

/**
 * The child JVM that measures. {@code WorkerMain} reads a job from each line of its input, hands it
 * to {@code jmh}, {@code traffic} or {@code recovery}, and prints a line with the outcome. It exits
 * when its input closes.
 */
@NullMarked
package dev.kvbench.worker;

import org.jspecify.annotations.NullMarked;

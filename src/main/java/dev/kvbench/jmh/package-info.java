/**
 * The JMH benchmarks, JMH's command line, and the engine that times bulk passes with JMH. The
 * parameter fields only declare names and defaults; {@code BenchmarkParameters} reads the values.
 */
@NullMarked
package dev.kvbench.jmh;

import org.jspecify.annotations.NullMarked;

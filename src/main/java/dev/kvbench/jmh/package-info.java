/**
 * The JMH face of the workloads: two states, one generic benchmark and a thin class per store.
 * Their parameter fields only declare names and defaults to JMH; {@code Trial} reads the values.
 */
@NullMarked
package dev.kvbench.jmh;

import org.jspecify.annotations.NullMarked;

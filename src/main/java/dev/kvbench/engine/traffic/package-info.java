/**
 * Runs mixes, traces, rates, threads, growth and cold starts. JMH's sample mode is not used,
 * because it is closed-loop and drops samples, which hides stalls. Start with {@code
 * TrafficEngine}, then read {@code Client}. Memory use does not grow with the entry count.
 */
@NullMarked
package dev.kvbench.engine.traffic;

import org.jspecify.annotations.NullMarked;

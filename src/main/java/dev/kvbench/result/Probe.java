package dev.kvbench.result;

import java.util.List;

/**
 * One try of a search for the highest rate.
 *
 * @param rate what was asked, in operations a second
 * @param throughput what the store did
 * @param latencies the figure that each service level limits, in nanoseconds
 */
public record Probe(long rate, double throughput, List<Long> latencies, boolean passed) {}

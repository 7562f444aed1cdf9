package dev.kvbench.spec;

/**
 * What one probe of a search for the highest rate runs at.
 *
 * @param rate operations a second over all threads; 0 for no limit
 */
public record ProbeTarget(long rate, double seconds) {}

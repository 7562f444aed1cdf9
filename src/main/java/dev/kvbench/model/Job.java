package dev.kvbench.model;

/**
 * What the runner asks of a worker: one round of one cell.
 *
 * @param dataDir where a write leaves its data set and a read finds it
 */
public record Job(Cell cell, long seed, Iterations iterations, String dataDir) {}

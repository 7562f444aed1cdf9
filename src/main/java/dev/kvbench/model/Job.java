package dev.kvbench.model;

import java.nio.file.Path;

/**
 * What the runner asks of a worker: one round of one cell.
 *
 * @param prepare whether only to make the data set that the cell's traffic starts from
 * @param dataDir where a load leaves its data set and other jobs find it
 * @param memoryCap the cap that the worker was started under; 0 for none
 */
public record Job(
    Cell cell, boolean prepare, long seed, Iterations iterations, String dataDir, long memoryCap) {
  /** The folder in {@code dataDir} that holds the store's files and nothing else. */
  public static final String STORE_FOLDER = "kvbench-store";

  public Path storeDir() {
    return Path.of(dataDir, STORE_FOLDER);
  }
}

package dev.kvbench.model;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;

/**
 * What the runner asks of a worker, for one round of one cell.
 *
 * @param dataDir where a load leaves its data set and other jobs find it
 * @param memoryCap the cap that the worker was started under; 0 for none
 * @param profile the file for a flame graph of the measured work; empty for none
 */
public record Job(
    Cell cell,
    Step step,
    long seed,
    Iterations iterations,
    String dataDir,
    long memoryCap,
    String profile) {
  /** The folder in {@code dataDir} that holds the store's files and nothing else. */
  public static final String STORE_FOLDER = "kvbench-store";

  public enum Step {
    /** Makes the data set that the cell's traffic starts from. */
    PREPARE,
    /** Replies after its first commit, and goes on writing. A second reply is a failure. */
    WRITE_UNTIL_KILLED,
    MEASURE,
    /** Times the cell's loop on a store that does nothing. */
    FLOOR
  }

  /** The run's scratch folder, which holds {@code dataDir} and the tapes of traces. */
  public Path scratch() {
    return requireNonNull(Path.of(dataDir).getParent());
  }

  public Path storeDir() {
    return Path.of(dataDir, STORE_FOLDER);
  }
}

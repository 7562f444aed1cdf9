package dev.kvbench.protocol;

import static java.util.Objects.requireNonNull;

import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Iterations;
import java.nio.file.Path;

/**
 * One round of one cell, as a worker gets it.
 *
 * @param floor whether the cell's loop is timed on a store that does nothing
 * @param runSeed the seed of the whole run
 * @param dataDir the folder of the data set, which jobs in several workers may share
 * @param memoryCap the cap that the worker was started under; 0 for none
 * @param profile the file for a flame graph of the measured work; empty for none
 * @param keepsData whether its data set may serve other rounds and runs
 * @param otherBuild the store's label, if its library is not the shipped one; else empty
 */
public record Job(
    Cell cell,
    boolean floor,
    long runSeed,
    int round,
    Iterations iterations,
    String dataDir,
    long memoryCap,
    String profile,
    boolean keepsData,
    String otherBuild) {
  public static final String STORE_FOLDER = "kvbench-store";

  /** Large, so that runs with neighbouring seeds share no round. */
  private static final long ROUND_STRIDE = 1_000_003;

  /** Each round has draws of its own, so that no figure rests on one lucky layout. */
  public long seed() {
    return runSeed + (round - 1) * ROUND_STRIDE;
  }

  /** A data set that is kept is the same in every round. */
  public long dataSeed() {
    return keepsData ? runSeed : seed();
  }

  /** The run's scratch folder, which holds {@code dataDir} and the operation files of traces. */
  public Path scratch() {
    return requireNonNull(Path.of(dataDir).getParent());
  }

  /** The folder that holds the store's files and nothing else. */
  public Path storeDir() {
    return Path.of(dataDir, STORE_FOLDER);
  }
}

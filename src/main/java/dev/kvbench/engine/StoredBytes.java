package dev.kvbench.engine;

import dev.kvbench.probe.Disk;
import dev.kvbench.spec.DataShape;
import dev.kvbench.text.Counts;
import java.io.IOException;
import java.nio.file.Path;

/**
 * Checks that a closed store's data is in its folder. Reopening cannot show that: in the same JVM,
 * a store may answer from a static field.
 */
public final class StoredBytes {
  /** Each generated value has 8 bytes that no codec can predict. Half of that leaves a margin. */
  private static final int LEAST_FOR_A_VALUE = 4;

  private StoredBytes() {}

  /** The fewest bytes in which any store could keep so many entries of this kind. */
  public static long leastFor(long entries, DataShape data) {
    return data.keys().fromFile() || data.valueSizes().smallest() < Long.BYTES
        ? Math.min(1, entries)
        : LEAST_FOR_A_VALUE * entries;
  }

  /** It adds up lengths, since some file systems count a new file's blocks only later. */
  public static void mustHold(Path directory, long leastBytes) throws IOException {
    long bytes = Disk.filesIn(directory).stream().mapToLong(file -> file.toFile().length()).sum();
    if (bytes < leastBytes) {
      throw new VerificationException(
          "its folder holds %s, too few for its entries, so it keeps them elsewhere"
              .formatted(Counts.of(bytes, "byte")));
    }
  }
}

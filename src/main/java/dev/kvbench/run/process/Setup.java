package dev.kvbench.run.process;

import dev.kvbench.model.BadInputException;
import dev.kvbench.probe.Disk;
import dev.kvbench.probe.Machine;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Where and how a run is carried out. None of it changes the cells.
 *
 * @param out null for a folder under {@code results}
 * @param timeout the limit for each job; null for one that grows with the job
 * @param profile whether an unscored round under a profiler follows
 * @param keptData the folder of the data sets that outlast the run; null for none
 */
public record Setup(
    @Nullable Path out,
    Path scratchParent,
    @Nullable Path cgroup,
    boolean resume,
    @Nullable Duration timeout,
    boolean profile,
    @Nullable Path keptData) {
  public static final String SCRATCH_REMEDY = "give --dir a folder that you can write to";

  /** A data set is loaded in scratch and then renamed, and its copies must be on its own disk. */
  public void checkKeptData() {
    if (keptData == null) {
      return;
    }
    String remedy = "give --keep-data a folder that you can write to";
    try {
      Disk.makeWritableFolder(keptData);
      if (!Machine.onOneFileSystem(keptData, scratchParent)) {
        throw new BadInputException(
            "--keep-data and --dir are on different file systems; leave out --dir, which then follows --keep-data");
      }
    } catch (IOException e) {
      throw new BadInputException("cannot keep data in " + keptData, e, remedy);
    }
  }

  public int unscoredRounds() {
    return profile ? 1 : 0;
  }
}

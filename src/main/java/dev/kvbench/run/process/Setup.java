package dev.kvbench.run.process;

import com.google.common.collect.ImmutableMap;
import dev.kvbench.model.BadInputException;
import dev.kvbench.probe.Disk;
import dev.kvbench.probe.Machine;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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

  /** Refuses to write inside one of the user's databases. */
  public void mustBeOutside(List<Path> databases) throws IOException {
    Map<String, Path> written =
        ImmutableMap.of(
            "--out", Objects.requireNonNullElse(out, Path.of("")),
            "--dir", scratchParent,
            "--keep-data", Objects.requireNonNullElse(keptData, scratchParent));
    for (Path database : databases) {
      for (Map.Entry<String, Path> folder : written.entrySet()) {
        if (folder
            .getValue()
            .toFile()
            .getCanonicalFile()
            .toPath()
            .startsWith(database.toRealPath())) {
          throw new BadInputException(
              "this run would write inside the database %s; give %s a folder outside it"
                  .formatted(database, folder.getKey()));
        }
      }
    }
  }
}

package dev.kvbench.run;

import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Where and how a run is carried out. None of it changes what is measured.
 *
 * @param out null for a folder under {@code results}
 * @param timeout the limit for each job; null for one that grows with the job
 * @param profile whether an unscored round under a profiler follows
 */
public record Setup(
    @Nullable Path out,
    Path scratchParent,
    @Nullable Path cgroup,
    boolean resume,
    @Nullable Duration timeout,
    boolean profile) {
  static final String SCRATCH_REMEDY = "give --dir a folder that you can write to";

  int unscoredRounds() {
    return profile ? 1 : 0;
  }
}

package dev.kvbench.result;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import dev.kvbench.spec.Baseline;
import dev.kvbench.spec.Budget;
import dev.kvbench.spec.Iterations;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Precision;
import dev.kvbench.spec.Shard;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a run was asked for.
 *
 * @param command repeats the run
 * @param warnings what may spoil its figures
 * @param floor empty where it was not measured
 * @param versions the stores that it has in several versions
 * @param tuning the search whose winner it confirms
 * @param strict whether {@code --strict} decides its exit code
 * @param staggered whether threads at a set rate were staggered, and groups of them timed apart
 * @param inputs the digest of each jar and file of settings that its stores read, by name
 */
public record RunFacts(
    Mode mode,
    int rounds,
    Iterations iterations,
    long seed,
    String command,
    String startedAt,
    String kvbenchVersion,
    String jmhVersion,
    List<String> warnings,
    Shard shard,
    List<Floor> floor,
    @JsonSetter(nulls = Nulls.SET) @Nullable Budget budget,
    @JsonSetter(nulls = Nulls.SET) @Nullable Precision precision,
    @JsonSetter(nulls = Nulls.SET) @Nullable Baseline baseline,
    List<VersionSeries> versions,
    @JsonSetter(nulls = Nulls.SET) @Nullable Tuning tuning,
    boolean strict,
    boolean staggered,
    Map<String, String> inputs) {
  public RunFacts {
    inputs = ImmutableSortedMap.copyOf(inputs);
  }

  /** The files that both runs read, and that differ. Older formats recorded none. */
  public Set<String> inputsThatDifferFrom(RunFacts other) {
    return Maps.difference(inputs, other.inputs).entriesDiffering().keySet();
  }

  /** The command of the whole run, of which this may be a shard. */
  public String unshardedCommand() {
    return command.endsWith(shard.flag())
        ? command.substring(0, command.length() - shard.flag().length())
        : command;
  }
}

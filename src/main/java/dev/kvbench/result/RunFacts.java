package dev.kvbench.result;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.kvbench.spec.Baseline;
import dev.kvbench.spec.Budget;
import dev.kvbench.spec.Iterations;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Precision;
import dev.kvbench.spec.Shard;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a run was asked for.
 *
 * @param command repeats the run
 * @param warnings what may spoil its figures
 * @param floor empty where it was not measured
 * @param versions the stores that it has in several versions
 * @param tuning the search whose winner it confirms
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
    @JsonSetter(nulls = Nulls.SET) @Nullable Tuning tuning) {
  /** The command of the whole run, of which this may be a shard. */
  public String unshardedCommand() {
    return command.endsWith(shard.flag())
        ? command.substring(0, command.length() - shard.flag().length())
        : command;
  }
}

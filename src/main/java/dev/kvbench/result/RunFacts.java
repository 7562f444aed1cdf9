package dev.kvbench.result;

import com.google.common.collect.ImmutableSortedMap;
import dev.kvbench.model.BadInputException;
import dev.kvbench.spec.Effort;
import dev.kvbench.spec.Iterations;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Question;
import dev.kvbench.spec.Shard;
import java.util.List;
import java.util.Map;

/**
 * How a run was asked for.
 *
 * @param command repeats the run
 * @param warnings what may spoil its figures
 * @param floor empty where it was not measured
 * @param questions what it was asked; its answer is to the first
 * @param versions the stores that it has in several versions
 * @param strict whether {@code --strict} decides its exit code
 * @param staggered whether threads at a set rate were staggered, and groups of them timed apart
 * @param extended whether it was resumed with more effort than it was started with
 * @param inputs the digest of each jar and file of settings that its stores read, by name
 * @param excluded why {@code --require} left each store out, by its id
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
    List<Warning> warnings,
    Shard shard,
    List<Floor> floor,
    List<Question> questions,
    Effort effort,
    List<VersionSeries> versions,
    boolean strict,
    boolean staggered,
    boolean extended,
    Map<String, String> inputs,
    Map<String, String> excluded) {
  public RunFacts {
    if (questions.isEmpty()) {
      throw new BadInputException("a run needs a question");
    }
    inputs = ImmutableSortedMap.copyOf(inputs);
    excluded = ImmutableSortedMap.copyOf(excluded);
  }

  public Question question() {
    return questions.get(0);
  }

  /** The command of the whole run, of which this may be a shard. */
  public String unshardedCommand() {
    return command.endsWith(shard.flag())
        ? command.substring(0, command.length() - shard.flag().length())
        : command;
  }
}

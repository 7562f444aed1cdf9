package dev.kvbench.model;

import java.util.List;

/**
 * How a run was asked for.
 *
 * @param command repeats the run
 * @param warnings what may spoil its figures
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
    Shard shard) {
  /** The command of the whole run, of which this may be a shard. */
  public String unshardedCommand() {
    return command.endsWith(shard.flag())
        ? command.substring(0, command.length() - shard.flag().length())
        : command;
  }
}

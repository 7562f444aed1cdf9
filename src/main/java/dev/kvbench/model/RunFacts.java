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
    List<String> warnings) {}

package dev.kvbench.result;

import java.util.List;

/**
 * One of the runs that were merged.
 *
 * @param cells the places, in the merged list, of the cells that it measured
 */
public record RunPart(RunFacts run, Environment environment, List<Integer> cells) {}

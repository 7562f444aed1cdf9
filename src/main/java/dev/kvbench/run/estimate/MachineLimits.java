package dev.kvbench.run.estimate;

import static java.util.stream.Collectors.joining;

import dev.kvbench.plan.Step;
import dev.kvbench.probe.Machine;
import dev.kvbench.probe.Memory;
import dev.kvbench.spec.Cell;
import dev.kvbench.stats.Groups;
import java.nio.file.Path;
import java.util.List;

/**
 * The memory and free disk, in bytes, that stores must fit into together if they take turns.
 *
 * @param cores how many workers may be set up at once
 */
public record MachineLimits(long memory, long disk, int cores) {
  /** More would add too much memory between two checks. */
  private static final int MOST_CORES = 4;

  /** The rest is for the system, and for what workers add between two checks. */
  private static final double USABLE = 0.7;

  /** The bare data's size times this is typical of a store's files and its own cache together. */
  private static final int COPIES_IN_MEMORY = 3;

  private static final long JVM_BYTES = 150 << 20;

  public static MachineLimits in(Path scratch) {
    return new MachineLimits(
        Memory.limit(),
        Machine.freeBytes(scratch),
        Math.min(MOST_CORES, Runtime.getRuntime().availableProcessors()));
  }

  public boolean holds(long bytesInMemory) {
    return bytesInMemory <= USABLE * memory;
  }

  /** A guess, before anything is loaded. One data set is never refused here. */
  public boolean mayHold(Step step) {
    int stores = step.byDataSet().size();
    double data = (double) stores * step.load().data().flatBytes();
    return stores == 1
        || (ResourceCheck.DISK_OVERHEAD * data <= disk
            && holds((long) (COPIES_IN_MEMORY * data + (double) stores * JVM_BYTES)));
  }

  public static String warningFor(List<Step> steps) {
    return "The stores do not fit in memory or on disk together, so they run one after another, and their ratios are less precise, for: %s. Fewer stores or --entries would let them take turns."
        .formatted(
            Groups.of(steps.stream().map(Step::load).toList(), Cell::study).stream()
                .map(
                    loads ->
                        loads.get(0).study()
                            + loads.stream()
                                .map(load -> load.data().valuesText())
                                .distinct()
                                .collect(joining(", ", " (", ")")))
                .collect(joining(", ")));
  }
}

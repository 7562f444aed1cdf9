package dev.kvbench.run.estimate;

import com.google.common.math.LongMath;
import dev.kvbench.model.Trait;
import dev.kvbench.plan.Experiment;
import dev.kvbench.plan.TimeEstimates;
import dev.kvbench.probe.Machine;
import dev.kvbench.probe.Memory;
import dev.kvbench.run.data.KeptNames;
import dev.kvbench.run.process.MemoryCaps;
import dev.kvbench.run.process.Setup;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Settings;
import dev.kvbench.text.Durations;
import dev.kvbench.text.Sizes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/**
 * Checks that cells fit this machine. It refuses only what no store could do, and warns of the
 * rest.
 */
public record ResourceCheck(Experiment experiment, List<Cell> cells, Setup setup) {
  static final int DISK_OVERHEAD = 4;
  private static final double USUAL_OVERHEAD = 1.5;

  /**
   * Of the most replaced pages that a store could keep, the share that one with growing files does.
   */
  private static final double USUAL_GARBAGE = 0.2;

  /** The generator's copy of a value, and the one that a check compares it with. */
  private static final int HEAP_COPIES = 2;

  /** The largest data set as bare keys and values, before traffic adds to it. */
  long largestData() {
    return largest(cell -> cell.data().flatBytes());
  }

  /** The experiment, with a cause and a remedy for each cell that this machine cannot run. */
  public static Experiment runnable(Experiment experiment, Setup setup, MemoryCaps caps) {
    return experiment.without(
        new ResourceCheck(experiment, experiment.supported(), setup).unsupported(caps.refusals()));
  }

  Map<Cell, String> unsupported(Map<Long, String> refusedCaps) {
    Map<Cell, String> unsupported = new HashMap<>();
    long free =
        Machine.isMemoryBacked(setup.scratchParent())
            ? 0
            : Machine.freeBytes(setup.scratchParent());
    for (Cell cell : cells) {
      String noCap = refusedCaps.get(experiment.capOf(cell));
      long needed = (long) (USUAL_OVERHEAD * bytesToWrite(cell));
      if (noCap != null) {
        unsupported.put(cell, noCap + ", or outgrow the real memory with --study beyond-memory");
      } else if (Settings.DATA_OVER_MEMORY.find(cell.settings()).isPresent() && needed > free) {
        unsupported.put(
            cell,
            "data beyond this machine's %s of memory takes about %s of disk, and the scratch folder has %s; give --dir a larger disk, or cap the memory with --study memory-pressure"
                .formatted(
                    Sizes.rounded(Memory.limit()), Sizes.rounded(needed), Sizes.rounded(free)));
      }
    }
    return unsupported;
  }

  long mostDisk() {
    return largest(
        cell ->
            LongMath.saturatedAdd(
                LongMath.saturatedMultiply(
                    DISK_OVERHEAD, cell.data().withEntries(cell.capacity()).flatBytes()),
                garbage(cell)));
  }

  /** What the files of the cell's store are likely to take. */
  long usualDisk(Cell cell) {
    boolean grows = experiment.storeOf(cell).has(Trait.GROWS_UNDER_WRITES);
    return (long)
        ((cell.traffic().isPresent() && cell.workload().writes() ? 2 : 1)
                * USUAL_OVERHEAD
                * cell.data().flatBytes()
            + (grows ? USUAL_GARBAGE * garbage(cell) : 0));
  }

  /** Each is a cause and its remedy. */
  public List<String> refusals() {
    List<String> refusals = new ArrayList<>();
    String data =
        "the largest data set is " + Sizes.rounded(largestData()) + " before any overhead, and ";
    long free = Machine.freeBytes(setup.scratchParent());
    long memory = Memory.limit();
    if (largest(this::bytesToWrite) > free) {
      refusals.add(
          data
              + "the scratch disk has "
              + Sizes.rounded(free)
              + " free; lower --entries or change --dir");
    } else if (Machine.isMemoryBacked(setup.scratchParent()) && largestData() > memory) {
      refusals.add(
          data
              + "scratch is in RAM, of which there is "
              + Sizes.rounded(memory)
              + "; give --dir a folder on a disk");
    }
    first(cell -> batchBytes(cell) > memoryOf(cell, memory))
        .ifPresent(
            cell ->
                refusals.add(
                    "study %s holds a batch of %s in memory, of which there is %s; lower --entries or --value-size"
                        .formatted(
                            cell.study(),
                            Sizes.rounded(batchBytes(cell)),
                            Sizes.rounded(memoryOf(cell, memory)))));
    first(
            cell ->
                HEAP_COPIES * cell.largestEntry()
                    > memoryOf(cell, Runtime.getRuntime().maxMemory()))
        .ifPresent(
            cell ->
                refusals.add(
                    "the heap has no room for two entries of %s; raise -Xmx or --memory-limit, or lower --value-size"
                        .formatted(Sizes.rounded(cell.largestEntry()))));
    Duration timeout = setup.timeout();
    Duration longest =
        Duration.ofMillis(largest(cell -> new TimeEstimates(experiment).least(cell).toMillis()));
    if (timeout != null && timeout.compareTo(longest) <= 0) {
      refusals.add(
          "one measurement takes over "
              + Durations.clock(longest)
              + ", which --timeout does not allow; raise it");
    }
    return refusals;
  }

  List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    long free = Machine.freeBytes(setup.scratchParent());
    if (largestData() <= free && mostDisk() > free) {
      warnings.add(
          "The scratch disk may be too small for the most wasteful stores, which would then fail; lower --entries or change --dir.");
    }
    long memory = Memory.limit();
    if (first(
            cell ->
                experiment.capOf(cell) == 0
                    && !Settings.sizeByMemory(cell.settings())
                    && cell.data().flatBytes() > memory)
        .isPresent()) {
      warnings.add(
          "The largest data set does not fit in memory, so reads will not be from a warm cache.");
    }
    if (setup.keptData() != null) {
      warnings.add(
          "With --keep-data every round has the same data, so the intervals leave out how one load differs from another.");
    }
    return warnings;
  }

  /** A kept data set that is read in place takes no more disk. */
  private long bytesToWrite(Cell cell) {
    return !cell.workload().changesFiles()
            && new KeptNames(setup.keptData(), experiment).isKept(cell)
        ? 0
        : cell.data().flatBytes();
  }

  private static long garbage(Cell cell) {
    return cell.footprint().garbageBytes();
  }

  private static long batchBytes(Cell cell) {
    return cell.footprint().batchBytes();
  }

  private long memoryOf(Cell cell, long uncapped) {
    long cap = experiment.capOf(cell);
    return cap == 0 ? uncapped : Math.min(cap, uncapped);
  }

  private Optional<Cell> first(Predicate<Cell> test) {
    return cells.stream().filter(test).findFirst();
  }

  private long largest(ToLongFunction<Cell> measure) {
    return cells.stream().mapToLong(measure).max().orElse(0);
  }
}

package dev.kvbench.run;

import com.google.common.math.LongMath;
import dev.kvbench.model.Cell;
import dev.kvbench.model.CommonOptions;
import dev.kvbench.model.Durations;
import dev.kvbench.model.Sizes;
import dev.kvbench.model.Traffic;
import dev.kvbench.probe.Machine;
import dev.kvbench.probe.Memory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/**
 * Whether cells fit this machine. Only what no store could do is a misfit; what may go badly is a
 * warning.
 */
record Fit(Plan plan, List<Cell> cells, Setup setup) {
  static final int DISK_OVERHEAD = 4;

  /** What a copy-on-write tree appends for one small write: its leaf and the pages above it. */
  private static final long APPENDED_PER_WRITE = 64 << 10;

  /**
   * The pace at which one thread can append such pages, and the longest that a store keeps them.
   */
  private static final double APPENDED_PER_SECOND = 512 << 20;

  private static final double KEPT_SECONDS = 60;

  /** The generator's copy of a value, and the one that a check compares it with. */
  private static final int HEAP_COPIES = 2;

  /** The largest data set as bare keys and values, before traffic adds to it. */
  long largestData() {
    return largest(cell -> cell.data().flatBytes());
  }

  long mostDisk() {
    return largest(
        cell ->
            LongMath.saturatedAdd(
                LongMath.saturatedMultiply(
                    DISK_OVERHEAD, cell.data().withEntries(cell.capacity()).flatBytes()),
                oldVersions(cell)));
  }

  boolean writesTraffic() {
    return first(cell -> oldVersions(cell) > 0).isPresent();
  }

  /** Each is a cause and its remedy. */
  List<String> misfits() {
    List<String> misfits = new ArrayList<>();
    String data =
        "the largest data set is " + Sizes.rounded(largestData()) + " before any overhead, and ";
    long free = Machine.freeBytes(setup.scratchParent());
    long memory = Memory.limit();
    if (largestData() > free) {
      misfits.add(
          data
              + "the scratch disk has "
              + Sizes.rounded(free)
              + " free; lower --entries or change --dir");
    } else if (Machine.isMemoryBacked(setup.scratchParent()) && largestData() > memory) {
      misfits.add(
          data
              + "scratch is in RAM, of which there is "
              + Sizes.rounded(memory)
              + "; give --dir a folder on a disk");
    }
    first(cell -> batchBytes(cell) > memoryOf(cell, memory))
        .ifPresent(
            cell ->
                misfits.add(
                    "study %s holds a batch of %s in memory, of which there is %s; lower --entries or --value-size"
                        .formatted(
                            cell.study(),
                            Sizes.rounded(batchBytes(cell)),
                            Sizes.rounded(memoryOf(cell, memory)))));
    first(
            cell ->
                (long) HEAP_COPIES * (cell.longestKey() + cell.largestValue())
                    > memoryOf(cell, Runtime.getRuntime().maxMemory()))
        .ifPresent(
            cell ->
                misfits.add(
                    "the heap has no room for two entries of %s; raise -Xmx or --memory-limit, or lower --value-size"
                        .formatted(Sizes.rounded((long) cell.longestKey() + cell.largestValue()))));
    Duration timeout = setup.timeout();
    Duration longest = Duration.ofMillis(largest(cell -> new Timing(plan).least(cell).toMillis()));
    if (timeout != null && timeout.compareTo(longest) <= 0) {
      misfits.add(
          "a round of one cell takes over "
              + Durations.clock(longest)
              + ", which --timeout does not allow; raise it");
    }
    return misfits;
  }

  List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    long free = Machine.freeBytes(setup.scratchParent());
    if (largestData() <= free && mostDisk() > free) {
      warnings.add(
          "The scratch disk may be too small for the most wasteful stores, whose cells would then fail; lower --entries or change --dir.");
    }
    long memory = Memory.limit();
    if (first(cell -> plan.capOf(cell) == 0 && cell.data().flatBytes() > memory).isPresent()) {
      warnings.add(
          "The largest data set does not fit in memory, so reads will not be from a warm cache.");
    }
    return warnings;
  }

  /** The most that a store may hold of pages that its traffic has replaced. */
  private static long oldVersions(Cell cell) {
    Traffic traffic = cell.traffic();
    if (traffic == null || !traffic.writes()) {
      return 0;
    }

    double warmup =
        traffic.warmupSeconds() == 0
            ? 0
            : Math.max(traffic.warmupSeconds(), Traffic.WARMUP_CAP_SECONDS);
    double seconds =
        traffic.finite() ? KEPT_SECONDS : Math.min(KEPT_SECONDS, warmup + traffic.seconds());
    double writes =
        traffic.finite()
            ? traffic.mix().writePercent() / 100 * cell.operations()
            : seconds * writesPerSecond(traffic);
    return (long)
        Math.min(
            seconds * APPENDED_PER_SECOND, writes * (APPENDED_PER_WRITE + cell.data().entrySize()));
  }

  /** Infinite where no rate holds them back. */
  private static double writesPerSecond(Traffic traffic) {
    if (traffic.writer() > 0) {
      return (double) traffic.writer();
    }
    return traffic.rate() > 0
        ? traffic.mix().writePercent() / 100 * traffic.rate()
        : Double.POSITIVE_INFINITY;
  }

  /**
   * Of a bulk write whose study sets the batch. A store that chooses its own keeps it in bounds.
   */
  private static long batchBytes(Cell cell) {
    String batch = cell.options().get(CommonOptions.BATCH_SIZE);
    return batch == null || cell.traffic() != null
        ? 0
        : cell.data().withEntries(Long.parseLong(batch)).flatBytes();
  }

  private long memoryOf(Cell cell, long uncapped) {
    long cap = plan.capOf(cell);
    return cap == 0 ? uncapped : Math.min(cap, uncapped);
  }

  private Optional<Cell> first(Predicate<Cell> test) {
    return cells.stream().filter(test).findFirst();
  }

  private long largest(ToLongFunction<Cell> measure) {
    return cells.stream().mapToLong(measure).max().orElse(0);
  }
}

package dev.kvbench.engine.traffic;

import com.google.common.base.Stopwatch;
import com.google.common.primitives.Longs;
import com.google.common.util.concurrent.Futures;
import dev.kvbench.data.Generator;
import dev.kvbench.model.MemoryUse;
import dev.kvbench.probe.BackgroundWork;
import dev.kvbench.probe.Memory;
import dev.kvbench.spec.Action;
import dev.kvbench.spec.ClientGroup;
import dev.kvbench.spec.Traffic;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Reads and writes a store until its memory stops rising. At a service's own rate, its write
 * buffers and caches may take hours to fill, so a round alone would show too little.
 *
 * @param threads those of the clients. An allocator keeps memory for the thread that freed it, so
 *     filling on another one would count the caches twice.
 */
record MemoryFill(
    Store store,
    Generator data,
    Traffic traffic,
    MemoryWatch watch,
    List<ExecutorService> threads) {
  private static final long STEP_BYTES = 4 << 20;
  private static final int MOST_IN_A_STEP = 50_000;
  private static final int FEWEST_STEPS = 16;

  /** Once it has read every entry. A read brings a whole block, so the caches still fill first. */
  private static final int WRITES_PER_READ = 8;

  /**
   * Beyond twice the limit the answer is known, and beyond this share of the machine's memory it is
   * unsafe to go on.
   */
  private static final double MOST_OF_THE_MACHINE = 0.75;

  /** Returns whether no peak rose in the last third of its steps. */
  boolean run() {
    Stopwatch clock = Stopwatch.createStarted();
    double seconds = Math.max(Traffic.FILL_SECONDS, traffic.seconds());
    double most =
        Math.min(2.0 * traffic.procedure().memoryLevel(), MOST_OF_THE_MACHINE * Memory.limit());
    long each = Longs.constrainToRange(STEP_BYTES / data.shape().entrySize(), 1, MOST_IN_A_STEP);
    List<ExecutorService> writers = threadsOf(ClientGroup::writes);
    List<ExecutorService> readers =
        threadsOf(
            group ->
                !group.percents().keySet().stream().allMatch(Action::writes)
                    || traffic.mixOf(group).looksUp());
    List<long[]> peaks = new ArrayList<>(List.of(new long[3]));
    for (int step = 1; clock.elapsed().toSeconds() < seconds && watch.sample() < most; step++) {
      long from = (step - 1) * each;
      runOn(writers, step, () -> write(from, from + each));
      runOn(readers, step, () -> read(from, from + each));
      // Buffers that pile up behind a flush would show more than a service's rate needs.
      BackgroundWork.await();
      long[] now = peaksAfter(peaks.get(step - 1));
      long[] earlier = peaks.get(2 * step / 3);
      peaks.add(now);

      boolean warm = from + each >= data.entries() || clock.elapsed().toSeconds() > seconds / 2;
      if (warm
          && step >= FEWEST_STEPS
          && IntStream.range(0, now.length)
              .noneMatch(kind -> MemoryWatch.rose(earlier[kind], now[kind]))) {
        return true;
      }
    }
    return false;
  }

  /** Those of the process, and of the engine's own account, which an allocator does not blur. */
  private long[] peaksAfter(long[] last) {
    Map<MemoryUse, Long> held = watch.askTheEngine();
    return new long[] {
      watch.sample(),
      Math.max(last[1], held.getOrDefault(MemoryUse.WRITE_BUFFERS, 0L)),
      Math.max(last[2], held.getOrDefault(MemoryUse.CACHES, 0L))
    };
  }

  private List<ExecutorService> threadsOf(Predicate<ClientGroup> chosen) {
    List<ClientGroup> groups =
        traffic.groups().stream()
            .flatMap(group -> Collections.nCopies(group.threads(), group).stream())
            .toList();
    return IntStream.range(0, groups.size())
        .filter(place -> chosen.test(groups.get(place)))
        .mapToObj(threads::get)
        .toList();
  }

  /** They take turns. */
  private static void runOn(List<ExecutorService> some, int step, Runnable task) {
    if (!some.isEmpty()) {
      Futures.getUnchecked(some.get(step % some.size()).submit(task));
    }
  }

  private void write(long from, long to) {
    Aging.rewrite(
        store,
        data,
        traffic.stage(),
        LongStream.range(from, to).map(step -> data.loadOrder().rankAt(step % data.entries())));
  }

  private void read(long from, long to) {
    try (Reader reader = store.reader()) {
      for (long step = from; step < to; step += step < data.entries() ? 1 : WRITES_PER_READ) {
        long id = data.lookupOrder().rankAt(step % data.entries());
        data.keys().write(id, reader.key(data.keys().sizeOf(id)));
        reader.get();
      }
    }
  }
}

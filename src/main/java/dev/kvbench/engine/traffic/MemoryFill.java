package dev.kvbench.engine.traffic;

import com.google.common.primitives.Longs;
import dev.kvbench.data.Generator;
import dev.kvbench.model.MemoryUse;
import dev.kvbench.probe.BackgroundWork;
import dev.kvbench.probe.Memory;
import dev.kvbench.spec.Traffic;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Writes and reads a store until its memory stops rising. At a service's own rate, its write
 * buffers and caches may take hours to fill, so a round alone would show too little.
 */
record MemoryFill(Store store, Generator data, Traffic traffic, MemoryWatch watch) {
  private static final long STEP_BYTES = 4 << 20;
  private static final int MOST_IN_A_STEP = 50_000;
  private static final int FEWEST_STEPS = 16;
  private static final int WRITES_PER_READ = 8;

  /**
   * Beyond twice the limit the answer is known, and beyond this share of the machine's memory it is
   * unsafe to go on.
   */
  private static final double MOST_OF_THE_MACHINE = 0.75;

  /** Returns whether no peak rose in the last third of its steps. */
  boolean run() {
    long end = System.nanoTime() + (long) (1e9 * Math.max(Traffic.FILL_SECONDS, traffic.seconds()));
    double most =
        Math.min(2.0 * traffic.procedure().memoryLevel(), MOST_OF_THE_MACHINE * Memory.limit());
    long each = Longs.constrainToRange(STEP_BYTES / data.shape().entrySize(), 1, MOST_IN_A_STEP);
    // At first, buffers grow into memory that the allocator kept from the passes of ageing.
    long fewest = Math.max(FEWEST_STEPS, data.entries() / 3 / each);
    List<long[]> peaks = new ArrayList<>(List.of(new long[3]));
    for (int step = 1; System.nanoTime() < end && watch.sample() < most; step++) {
      writeAndRead((step - 1) * each, step * each);
      // Buffers that pile up behind a flush would show more than a service's rate needs.
      BackgroundWork.await();
      long[] now = peaksAfter(peaks.get(step - 1));
      long[] earlier = peaks.get(2 * step / 3);
      peaks.add(now);
      if (step >= fewest
          && IntStream.range(0, now.length)
              .noneMatch(kind -> MemoryWatch.rose(earlier[kind], now[kind]))) {
        return true;
      }
    }
    return false;
  }

  /** Those of the process, and of the engine's own account, which an allocator does not blur. */
  private long[] peaksAfter(long[] last) {
    Map<MemoryUse, Long> held = store.memory();
    return new long[] {
      watch.sample(),
      Math.max(last[1], held.getOrDefault(MemoryUse.WRITE_BUFFERS, 0L)),
      Math.max(last[2], held.getOrDefault(MemoryUse.CACHES, 0L))
    };
  }

  private void writeAndRead(long from, long to) {
    Aging.rewrite(
        store,
        data,
        traffic.stage(),
        LongStream.range(from, to).map(step -> data.loadOrder().rankAt(step % data.entries())));
    try (Reader reader = store.reader()) {
      for (long step = from; step < to; step += WRITES_PER_READ) {
        long id = data.lookupOrder().rankAt(step % data.entries());
        data.keys().write(id, reader.key(data.keys().sizeOf(id)));
        reader.get();
      }
    }
  }
}

package dev.kvbench.accuracy;

import dev.kvbench.plan.Schedule;
import dev.kvbench.probe.Scratch;
import dev.kvbench.result.Floor;
import dev.kvbench.run.process.WorkerHandle;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Traffic;
import dev.kvbench.spec.Turn;
import dev.kvbench.stats.Estimate;
import dev.kvbench.stats.Rounds;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;

/**
 * Holds a second of traffic in turns against an unbroken second, again and again in the same JVMs.
 * That leaves out the variance between JVMs, which hides a small bias from {@link
 * TurnsAgainstWhole}.
 */
public final class TurnsInOneJvm {
  private static final int BLOCKS = Integer.getInteger("blocks", 20);
  private static final Map<String, String> MIX =
      Map.of("read", "80", "update", "20", "seconds", "1");
  private static final Traffic TRAFFIC = Traffic.of(Operation.MIXED, 1, MIX, Mode.BENCHMARK);

  private final List<String> stores;
  private final Map<String, WorkerHandle> workers = new HashMap<>();
  private final Random random = new Random(1);
  private int cycles;

  private TurnsInOneJvm(List<String> stores) {
    this.stores = new ArrayList<>(stores);
  }

  /** Takes the stores that take turns together. */
  public static void main(String[] stores) throws Exception {
    try (Scratch folder = Scratch.temporary();
        Workers pool = new Workers(folder.path(), 1)) {
      new TurnsInOneJvm(List.of(stores)).measure(pool);
    }
  }

  private void measure(Workers pool) throws Exception {
    Map<String, List<Double>> ratios = new HashMap<>();
    for (String store : stores) {
      Cell cell =
          Cell.of(
              "",
              store,
              Floor.DATA.withEntries(200_000),
              TRAFFIC.lasting(2, 3 * BLOCKS),
              MIX,
              Map.of());
      pool.load(cell);
      workers.put(store, pool.start(cell));
      ratios.put(store, new ArrayList<>());
    }
    for (int block = 0; block < BLOCKS; block++) {
      Map<String, Double> first = block % 2 == 0 ? inTurns() : unbroken();
      Map<String, Double> second = block % 2 == 0 ? unbroken() : inTurns();
      for (String store : stores) {
        double ratio = first.get(store) / second.get(store);
        ratios.get(store).add(block % 2 == 0 ? ratio : 1 / ratio);
      }
    }
    for (String store : stores) {
      Estimate ratio = Rounds.of(ratios.get(store)).estimate();
      System.out.printf(
          Locale.ROOT,
          "%s, in one JVM: time %.3f (%.3f to %.3f)%n",
          store,
          ratio.value(),
          ratio.low(),
          ratio.high());
    }
  }

  /** Each store's nanoseconds for a call, over the turns that a round of one second has. */
  private Map<String, Double> inTurns() throws Exception {
    Map<String, Double> calls = new HashMap<>();
    for (Turn turn : TRAFFIC.turns(Mode.BENCHMARK.iterations(), Floor.DATA)) {
      Schedule.reorder(stores, ++cycles, random);
      for (String store : stores) {
        calls.merge(
            store, 1e6 * turn.millis() / Workers.timeOf(workers.get(store), turn), Double::sum);
      }
    }
    calls.replaceAll((store, count) -> 1e9 / count);
    return calls;
  }

  private Map<String, Double> unbroken() throws Exception {
    Map<String, Double> nanos = new HashMap<>();
    for (String store : stores) {
      // The first of the two turns pays for the stop before it.
      nanos.put(store, Workers.timeOf(workers.get(store), new Turn(0, 100), new Turn(0, 1_000)));
    }
    return nanos;
  }
}

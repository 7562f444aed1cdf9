package dev.kvbench.accuracy;

import com.google.common.math.Stats;
import dev.kvbench.plan.Schedule;
import dev.kvbench.probe.Scratch;
import dev.kvbench.result.Floor;
import dev.kvbench.run.process.WorkerHandle;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Turn;
import dev.kvbench.stats.Estimate;
import dev.kvbench.stats.Groups;
import dev.kvbench.text.Names;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;

/**
 * Splits the variance of stores that take turns into turn, JVM and data set, and compares turns of
 * three lengths in the same JVMs. docs/accuracy.md has the command and the result.
 */
public final class TurnVariance {
  private static final int DATA_SETS = Integer.getInteger("dataSets", 4);
  private static final int JVMS = Integer.getInteger("jvms", 3);

  /** Each block has ten short turns of each store, one ten times as long, and one whole pass. */
  private static final int BLOCKS = Integer.getInteger("blocks", 2);

  private static final DataShape DATA = Floor.DATA.withEntries(Long.getLong("entries", 1_000_000));
  private static final List<String> LENGTHS = List.of("short", "long", "whole");

  /** The log of a turn's time, less the mean of that over all stores in the same cycle. */
  private record Timing(String length, String store, int dataSet, int jvm, double log) {}

  private final Operation operation;
  private final List<String> stores;
  private final List<Timing> timings = new ArrayList<>();
  private final Map<String, Double> latest = new HashMap<>();
  private final Map<String, WorkerHandle> workers = new HashMap<>();
  private final Random random = new Random(1);
  private int cycles;

  private TurnVariance(Operation operation, List<String> stores) {
    this.operation = operation;
    this.stores = new ArrayList<>(stores);
  }

  /** Takes a read operation, and then the stores. */
  public static void main(String[] args) throws Exception {
    TurnVariance run =
        new TurnVariance(
            Names.find("operation", args[0], Operation.class),
            List.of(args).subList(1, args.length));
    for (int dataSet = 1; dataSet <= DATA_SETS; dataSet++) {
      try (Scratch folder = Scratch.temporary()) {
        run.measure(dataSet, folder.path());
      }
    }
    Groups.of(run.timings, Timing::store).forEach(TurnVariance::print);
  }

  private void measure(int dataSet, Path folder) throws Exception {
    try (Workers pool = new Workers(folder, dataSet)) {
      for (String store : stores) {
        pool.load(cellOf(store));
      }
      for (int jvm = 1; jvm <= JVMS; jvm++) {
        for (String store : stores) {
          workers.put(store, pool.start(cellOf(store)));
        }
        for (int block = 0; block < BLOCKS; block++) {
          for (String length : List.of("short", "long", "short", "whole")) {
            for (int turn = 0; turn < (length.equals("short") ? 5 : 1); turn++) {
              cycle(length, dataSet, jvm);
            }
          }
        }
        for (String store : stores) {
          pool.end(workers.get(store));
        }
      }
    }
  }

  private Cell cellOf(String store) {
    return Cell.bulk("", store, operation, DATA, Map.of());
  }

  private void cycle(String length, int dataSet, int jvm) throws Exception {
    Schedule.reorder(stores, ++cycles, random);
    for (String store : stores) {
      long millis =
          switch (length) {
            case "short" -> 50;
            case "long" -> 500;
            default -> Math.round(latest.get(store) * DATA.entries() / 1e6);
          };

      latest.put(store, Workers.timeOf(workers.get(store), new Turn(20, millis)));
    }
    double mean = Stats.of(latest.values().stream().mapToDouble(Math::log)).mean();
    latest.forEach(
        (store, nanos) ->
            timings.add(new Timing(length, store, dataSet, jvm, Math.log(nanos) - mean)));
  }

  /** A nested analysis of variance of one store's short turns, and its longer turns over those. */
  private static void print(List<Timing> all) {
    List<Timing> brief = ofLength(all, LENGTHS.get(0));
    List<List<Timing>> dataSets = Groups.of(brief, Timing::dataSet);
    double ofTurns =
        Stats.of(byJvm(brief).stream().mapToDouble(own -> logs(own).sampleVariance())).mean();
    double ofJvmMeans =
        Stats.of(dataSets.stream().mapToDouble(own -> means(byJvm(own)).sampleVariance())).mean();
    System.out.printf(
        Locale.ROOT,
        "%-12s turn %4.1f%%  JVM %4.1f%%  data set %4.1f%%",
        all.get(0).store(),
        percent(ofTurns),
        percent(ofJvmMeans - ofTurns / (10 * BLOCKS)),
        percent(means(dataSets).sampleVariance() - ofJvmMeans / JVMS));
    for (String length : LENGTHS.subList(1, 3)) {
      Estimate ratio =
          Estimate.of(
              byJvm(all).stream()
                  .map(
                      own ->
                          Math.exp(
                              logs(ofLength(own, "short")).mean()
                                  - logs(ofLength(own, length)).mean()))
                  .toList());
      System.out.printf(
          Locale.ROOT,
          "  short/%s %.3f +-%.1f%%",
          length,
          ratio.value(),
          100 * ratio.interval().orElseThrow().halfWidth());
    }
    System.out.println();
  }

  private static List<Timing> ofLength(List<Timing> timings, String length) {
    return timings.stream().filter(timing -> timing.length().equals(length)).toList();
  }

  private static List<List<Timing>> byJvm(List<Timing> timings) {
    return Groups.of(timings, timing -> List.of(timing.dataSet(), timing.jvm()));
  }

  private static Stats logs(List<Timing> timings) {
    return Stats.of(timings.stream().mapToDouble(Timing::log));
  }

  private static Stats means(List<List<Timing>> groups) {
    return Stats.of(groups.stream().mapToDouble(group -> logs(group).mean()));
  }

  private static double percent(double variance) {
    return 100 * Math.sqrt(Math.max(0, variance));
  }
}

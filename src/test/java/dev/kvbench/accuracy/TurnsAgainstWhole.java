package dev.kvbench.accuracy;

import dev.kvbench.result.Outcome;
import dev.kvbench.result.Results;
import dev.kvbench.result.ResultsFile;
import dev.kvbench.spec.Metric;
import dev.kvbench.stats.Estimate;
import dev.kvbench.stats.Rounds;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;

/** Holds each store's rounds in turns against its whole rounds of the same seeds. */
public final class TurnsAgainstWhole {

  private TurnsAgainstWhole() {}

  /** Takes the folders of runs of one round each. */
  public static void main(String[] folders) {
    Map<String, Map<Long, Outcome.Measured>> inTurns = new TreeMap<>();
    Map<String, Map<Long, Outcome.Measured>> whole = new TreeMap<>();
    for (String folder : folders) {
      Results run = ResultsFile.read(Path.of(folder));
      run.cells()
          .forEach(
              result -> {
                Outcome.Measured round = result.measured().get(0);
                (round.breakdown().turns().isEmpty() ? whole : inTurns)
                    .computeIfAbsent(result.store(), none -> new TreeMap<>())
                    .put(run.run().seed(), round);
              });
    }
    whole.forEach(
        (store, rounds) -> {
          Map<Long, Outcome.Measured> turns = inTurns.getOrDefault(store, Map.of());
          System.out.println(
              turns.isEmpty()
                  ? store + ": always measured whole"
                  : "%s, %s of %s rounds in turns: time %s, written %s"
                      .formatted(
                          store,
                          turns.size(),
                          rounds.size(),
                          ratio(turns, rounds, TurnsAgainstWhole::timeOf),
                          ratio(turns, rounds, one -> one.figure(Metric.WRITTEN).orElseThrow())));
        });
  }

  private static double timeOf(Outcome.Measured round) {
    return 1 / round.undisturbed(Metric.THROUGHPUT).orElseThrow();
  }

  private static String ratio(
      Map<Long, Outcome.Measured> turns,
      Map<Long, Outcome.Measured> whole,
      ToDoubleFunction<Outcome.Measured> figure) {
    Estimate ratio =
        Rounds.of(
                turns.keySet().stream()
                    .filter(whole::containsKey)
                    .map(
                        seed ->
                            figure.applyAsDouble(turns.get(seed))
                                / figure.applyAsDouble(whole.get(seed)))
                    .toList())
            .estimate();
    return String.format(
        Locale.ROOT, "%.3f (%.3f to %.3f)", ratio.value(), ratio.low(), ratio.high());
  }
}

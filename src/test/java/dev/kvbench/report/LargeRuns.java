package dev.kvbench.report;

import dev.kvbench.result.CellResult;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.Results;
import dev.kvbench.result.SampleRuns;
import dev.kvbench.result.StudyFacts;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.KeyType;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Order;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Made-up runs of many cells, with seeded times. */
final class LargeRuns {
  private static final int STORES = 17;
  private static final int ROUNDS = 3;
  private static final List<Operation> OPERATIONS =
      List.of(
          Operation.WRITE,
          Operation.READ_KEY,
          Operation.READ_SEQ,
          Operation.READ_REV,
          Operation.READ_CRC,
          Operation.READ_XXH64);

  private LargeRuns() {}

  /**
   * At least so many cells, as data sets of 17 stores and six operations that go to each study in
   * turn.
   */
  static Results of(int least, int studies) {
    Random random = new Random(1);
    List<CellResult> cells = new ArrayList<>();
    for (int set = 0; cells.size() < least; set++) {
      DataShape data = new DataShape(1_000, KeyType.INT, 100 + set, Order.RANDOM);
      for (int store = 0; store < STORES; store++) {
        for (Operation operation : OPERATIONS) {
          double nanos = 1e5 * Math.exp(random.nextGaussian());
          Supplier<Outcome> round =
              () -> {
                List<Double> time = List.of(nanos * random.nextDouble(0.9, 1.1));
                return SampleRuns.measured(
                    operation == Operation.WRITE
                        ? Map.of(
                            Metric.TIME,
                            time,
                            Metric.SETTLE,
                            List.of(0.0),
                            Metric.DISK,
                            List.of(Math.rint(nanos)))
                        : Map.of(Metric.TIME, time));
              };
          cells.add(
              SampleRuns.rounds(
                  Cell.bulk("study" + set % studies, "store" + store, operation, data, Map.of()),
                  Stream.generate(round).limit(ROUNDS)));
        }
      }
    }
    Results run = SampleRuns.run(Mode.BENCHMARK, ROUNDS, cells.toArray(CellResult[]::new));
    return new Results(
        run.formatVersion(),
        run.run(),
        run.environment(),
        run.stores(),
        IntStream.range(0, studies)
            .mapToObj(
                study ->
                    new StudyFacts(
                        "study" + study, "Which?", "", false, false, List.of(), 0, "", ""))
            .toList(),
        cells,
        List.of());
  }
}

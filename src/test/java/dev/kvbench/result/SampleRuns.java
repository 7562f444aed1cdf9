package dev.kvbench.result;

import com.google.common.collect.Streams;
import dev.kvbench.answer.Analyses;
import dev.kvbench.model.Capability;
import dev.kvbench.model.Durability;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.Effort;
import dev.kvbench.spec.KeyType;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Order;
import dev.kvbench.spec.Question;
import dev.kvbench.spec.Shard;
import dev.kvbench.store.Providers;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Made-up results with round numbers, for tests of what is computed from them. */
public final class SampleRuns {
  private static final DataShape DATA = new DataShape(1_000, KeyType.INT, 100, Order.RANDOM);
  private static final Conditions CONDITIONS =
      new Conditions(
          "",
          "Engine 1.0",
          Map.of(),
          Durability.PROCESS,
          500,
          1 << 25,
          1 << 25,
          0,
          "dev.kvbench.jmh.AnyStore.readKey",
          Map.of("num", "1000"));

  private SampleRuns() {}

  public static Cell cell(String store, Operation operation) {
    return Cell.bulk("study", store, operation, DATA, Map.of());
  }

  /** A read with these nanoseconds per entry, one for each round. */
  public static CellResult read(String store, double... nanos) {
    return read(cell(store, Operation.READ_KEY), nanos);
  }

  public static CellResult read(Cell cell, double... nanos) {
    return rounds(
        cell,
        DoubleStream.of(nanos)
            .mapToObj(
                time -> measured(Map.of(Metric.TIME, List.of(time * cell.data().entries())))));
  }

  /** A write that costs the same in both of two rounds. */
  public static CellResult write(String store, double nanos, double settleNanos, double disk) {
    Outcome round =
        measured(
            Map.of(
                Metric.TIME,
                List.of(nanos * 1_000),
                Metric.SETTLE,
                List.of(settleNanos * 1_000),
                Metric.DISK,
                List.of(disk)));
    return rounds(cell(store, Operation.WRITE), Stream.of(round, round));
  }

  public static Outcome measured(Map<Metric, List<Double>> iterations) {
    return new Outcome.Measured(iterations, Map.of());
  }

  public static CellResult rounds(Cell cell, Stream<Outcome> outcomes) {
    return new CellResult(
        cell,
        CONDITIONS,
        Streams.mapWithIndex(outcomes, (outcome, index) -> new Sample((int) index + 1, outcome))
            .toList());
  }

  /** A run whose stores are labelled with their ids. */
  public static Results run(Mode mode, int rounds, CellResult... cells) {
    return new Results(
        Results.FORMAT_VERSION,
        new RunFacts(
            mode,
            rounds,
            mode.iterations(),
            1,
            "./run-bench.sh " + mode,
            "2026-01-01T00:00:00Z",
            "1.0",
            "1.37",
            List.of(),
            Shard.WHOLE,
            List.of(),
            Analyses.questionsOf(
                new Question.Rank(), mode, Stream.of(cells).map(CellResult::cell).toList()),
            new Effort.Rounds(),
            List.of(),
            false,
            true,
            false,
            Map.of(),
            Map.of()),
        new Environment(
            "Linux", "amd64", "A CPU", 2, 1L << 33, "ext4", "17", "A VM", "17+1", "G1", 1L << 31,
            List.of()),
        Stream.of(cells)
            .map(cell -> cell.cell().store())
            .distinct()
            .map(
                id ->
                    StoreFacts.of(id, id)
                        .family(id.replaceFirst("@.*", ""))
                        .library("group:artifact", "9.9")
                        .capabilities(Capability.ORDERED)
                        .build())
            .toList(),
        List.of(
            new StudyFacts(
                "study",
                "Which?",
                "",
                false,
                false,
                List.of(),
                0,
                "./run-bench.sh --study study",
                "")),
        List.of(cells),
        List.of());
  }

  /** The same run, with another question and with versions. */
  public static Results asking(Results run, Question question, List<VersionSeries> versions) {
    RunFacts was = run.run();
    return new Results(
        run.formatVersion(),
        new RunFacts(
            was.mode(),
            was.rounds(),
            was.iterations(),
            was.seed(),
            was.command(),
            was.startedAt(),
            was.kvbenchVersion(),
            was.jmhVersion(),
            was.warnings(),
            was.shard(),
            was.floor(),
            List.of(question),
            was.effort(),
            versions,
            was.strict(),
            was.staggered(),
            was.extended(),
            was.inputs(),
            was.excluded()),
        run.environment(),
        run.stores(),
        run.studies(),
        run.cells(),
        run.parts());
  }

  /** The same run, with the facts of the real stores that have its ids. */
  public static Results onRealStores(Results run) {
    return new Results(
        run.formatVersion(),
        run.run(),
        run.environment(),
        Providers.facts(),
        run.studies(),
        run.cells(),
        run.parts());
  }

  /** The same run, with this as its only study. */
  public static Results withStudy(Results run, StudyFacts study) {
    return new Results(
        run.formatVersion(),
        run.run(),
        run.environment(),
        run.stores(),
        List.of(study),
        run.cells(),
        run.parts());
  }
}

package dev.kvbench.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.plan.Experiment;
import dev.kvbench.plan.Experiments;
import dev.kvbench.plan.PrecisionRounds;
import dev.kvbench.plan.Request;
import dev.kvbench.plan.RunState;
import dev.kvbench.report.Reports;
import dev.kvbench.result.Results;
import dev.kvbench.result.ResultsFile;
import dev.kvbench.result.SampleRuns;
import dev.kvbench.result.Warning;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Effort.Budget;
import dev.kvbench.spec.Effort.Precision;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Operation;
import dev.kvbench.study.EntryCount;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ToDoubleBiFunction;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two stores whose scans are far apart, and whose lookups are level but noisy. */
class PrecisionRoundsTest {
  private final FakeWorkers workers = new FakeWorkers();
  private double noise = 0.06;
  private double percent = 5;
  private String stores = "'mapdb', 'xodus'";

  @TempDir Path folder;

  @BeforeEach
  void setTimes() {
    workers.times =
        (cell, round) ->
            cell.store().equals("mapdb")
                ? 1_000
                : (cell.operation().scans() ? 9_000 : 1_000)
                    * (1 + (round % 2 == 0 ? noise : -noise));
  }

  @Test
  void onlyTheOpenRankingGetsMoreRounds() throws Exception {
    Results results = run(null, null);

    // The logs spread by 0.0624, and t(0.99, 12) x 0.0624 / sqrt(13) is the first under ln 1.05.
    assertThat(roundsOf(results, Operation.READ_KEY)).containsExactly(13, 13);
    assertThat(roundsOf(results, Operation.READ_SEQ)).containsExactly(5, 5);
    assertThat(results.complete()).isTrue();
    assertThat(Reports.of(results).subtitle()).contains("5 to 13 rounds");
    assertThat(results.alpha()).isEqualTo(0.02);
    assertThat(results.run().warnings()).isEmpty();
    assertThat(workers.said).last().isEqualTo("After 13 rounds, no ratio is still open.");
  }

  @Test
  void aStoreThatIsClearlyBeatenStopsBeforeItsRivals() throws Exception {
    ToDoubleBiFunction<Cell, Integer> others = workers.times;
    workers.times =
        (cell, round) -> cell.store().equals("sqlite") ? 50_000 : others.applyAsDouble(cell, round);
    stores += ", 'sqlite'";

    Results results = run(null, null);

    assertThat(roundsOf(results, Operation.READ_KEY))
        .satisfiesExactly(
            mapDb -> assertThat(mapDb).isGreaterThan(10),
            xodus -> assertThat(xodus).isGreaterThan(10),
            sqlite -> assertThat(sqlite).isEqualTo(5));
    assertThat(results.complete()).isTrue();
  }

  /** A round takes 40 s while both rankings are open, and then 20 s. */
  @Test
  void itEndsWithinTheBudgetAndSaysWhatMoreWouldCost() throws Exception {
    Results results = run(new Budget(235, false, 1), null);

    assertThat(workers.seconds).isEqualTo(220);
    assertThat(results.complete()).isTrue();
    assertThat(results.run().warnings())
        .singleElement()
        .extracting(Warning::text)
        .asString()
        .contains(
            "After 6 rounds",
            "1 of 2 ratios is still open",
            "within 10%",
            "more, or up to",
            "larger --budget");
  }

  @Test
  void withoutABudgetItGivesUpAfterFiftyRounds() throws Exception {
    noise = 0.3;

    assertThat(roundsOf(run(null, null), Operation.READ_KEY)).containsExactly(50, 50);
  }

  @Test
  void aRunThatWasKilledBetweenRoundsIsUnfinishedAndResumesToTheSameEnd() throws Exception {
    Results whole = run(null, null);
    Results killed = ResultsFile.read(folder);
    workers.commands.clear();

    assertThat(killed.complete()).isFalse();
    assertThat(run(null, killed).cells()).isEqualTo(whole.cells());
    assertThat(run(null, whole).complete()).isTrue();
    assertThat(workers.commands).isEmpty();
  }

  @Test
  void aFinerPrecisionAddsRoundsToThoseThatWereSaved() throws Exception {
    Results coarse = run(null, null);
    percent = 3;

    Results fine = run(null, coarse);

    // The first under ln 1.03 is t(0.99, 26) x 0.0611 / sqrt(27).
    assertThat(roundsOf(fine, Operation.READ_KEY)).containsExactly(27, 27);
    assertThat(roundsOf(fine, Operation.READ_SEQ)).containsExactly(5, 5);
    assertThat(fine.cells().get(0).samples()).containsAll(coarse.cells().get(0).samples());
    assertThat(fine.complete()).isTrue();
  }

  private Results run(Budget budget, Results saved) throws Exception {
    Precision precision = new Precision(percent, false, budget);
    Request request =
        Experiments.request(
            PrecisionRounds.FIRST,
            new EntryCount.Few(),
            precision,
            List.of(
                Experiments.study(
                    "study", "stores = [" + stores + "]\noperations = ['readKey', 'readSeq']")));
    Experiment experiment = Experiments.of(saved == null ? request : request.asSaved(saved));
    RunState state = new RunState(experiment, SampleRuns.run(Mode.BENCHMARK, 1).environment());
    if (saved != null) {
      state.resume(saved);
    }
    workers.run(
        experiment, state, new PrecisionRounds(state, precision, 0, () -> workers.seconds), folder);
    return state.results();
  }

  private static List<Integer> roundsOf(Results results, Operation operation) {
    return results.cells().stream()
        .filter(result -> result.cell().operation() == operation)
        .map(result -> result.samples().size())
        .toList();
  }
}

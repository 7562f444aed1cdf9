package dev.kvbench.run;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.plan.BudgetedRounds;
import dev.kvbench.plan.Experiment;
import dev.kvbench.plan.Experiments;
import dev.kvbench.plan.FixedRounds;
import dev.kvbench.plan.Plan;
import dev.kvbench.plan.RunState;
import dev.kvbench.plan.Step;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Journal;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.Results;
import dev.kvbench.result.ResultsFile;
import dev.kvbench.result.SampleRuns;
import dev.kvbench.spec.Effort.Budget;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Mode;
import dev.kvbench.study.EntryCount;
import dev.kvbench.text.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchedulerTest {
  private static final String READS = "stores = 'mapdb'\noperations = ['readKey', 'readSeq']";

  private final FakeWorkers workers = new FakeWorkers();
  private Experiment experiment;
  private RunState state;

  @TempDir Path folder;

  @Test
  void oneLoadServesTheReadsOfARoundAndEachJobHasItsOwnWorker() throws Exception {
    runFixed(2, READS);

    assertThat(workers.commands)
        .containsExactly(
            "mapdb load write",
            "mapdb measure readKey",
            "mapdb measure readSeq",
            "mapdb load write",
            "mapdb measure readKey",
            "mapdb measure readSeq");
    assertThat(workers.started).isEqualTo(6);
  }

  @Test
  void samplesGoToTheJournalAndAKilledRunHasThemAll() throws Exception {
    runFixed(3, READS);

    assertThat(Json.MAPPER.readTree(folder.resolve(ResultsFile.NAME).toFile()).findValues("round"))
        .isEmpty();
    assertThat(Files.readAllLines(folder.resolve(Journal.NAME))).hasSize(6);
    assertThat(ResultsFile.read(folder)).isEqualTo(state.results()).matches(Results::complete);
  }

  @Test
  void aCellThatTimesOutGetsNoMoreRoundsAndTheNextGetsANewDataSet() throws Exception {
    workers.faults.put("mapdb measure readKey", new Outcome.TimedOut("late"));

    runFixed(2, READS);

    assertThat(workers.commands)
        .containsExactly(
            "mapdb load write",
            "mapdb measure readKey",
            "mapdb load write",
            "mapdb measure readSeq",
            "mapdb load write",
            "mapdb measure readSeq");
    assertThat(statuses()).containsExactly("timeout", "ok ok");
  }

  @Test
  void aLoadThatFailsFailsItsReads() throws Exception {
    workers.faults.put("mapdb load write", new Outcome.Failed("broke"));

    runFixed(2, READS);

    assertThat(workers.commands).containsExactly("mapdb load write");
    assertThat(state.results().cells())
        .extracting(result -> result.problem().orElseThrow().cause())
        .containsExactly(
            "its data could not be loaded: broke", "its data could not be loaded: broke");
  }

  @ParameterizedTest
  @CsvSource({"1, 2, 0", "99, 4, 1"})
  void aRoundWithAPauseIsRepeatedUpToThreeTimes(int pauses, int attempts, int warnings)
      throws Exception {
    workers.pauses = pauses;

    runFixed(1, "stores = 'mapdb'\noperations = 'readKey'");

    assertThat(workers.commands)
        .filteredOn(command -> command.contains("measure"))
        .hasSize(attempts);
    assertThat(statuses()).containsExactly("ok");
    assertThat(state.results().run().warnings()).hasSize(warnings);
  }

  @Test
  void aWarmRoundThatReadFromStorageIsRepeatedUnlessItAlwaysDoes() throws Exception {
    workers.measured = workers.measured.with(Metric.BYTES_READ, 4_096);

    runFixed(2, "stores = 'mapdb'\noperations = 'readKey'");

    assertThat(workers.commands).filteredOn(command -> command.contains("measure")).hasSize(4 + 1);
    assertThat(workers.said).hasSize(3).allMatch(line -> line.contains("had to read from storage"));
    assertThat(statuses()).containsExactly("ok ok");
  }

  @Test
  void recoveryLoadsKillsAndReopensInThreeWorkers() throws Exception {
    runFixed(1, "stores = 'mvstore'\noperations = 'recover'");

    assertThat(workers.commands)
        .containsExactly("mvstore load recover", "mvstore kill recover", "mvstore measure recover");
    assertThat(workers.started).isEqualTo(3);
  }

  /** A round takes 20 s. */
  @ParameterizedTest
  @CsvSource({"145, 7", "45, 2", "5, 1"})
  void aBudgetSetsTheRoundsByTheClock(long seconds, int rounds) throws Exception {
    plan(5, READS);

    workers.run(
        experiment,
        state,
        new BudgetedRounds(state, new Budget(seconds, false, 1), 0, () -> workers.seconds),
        folder);

    assertThat(state.results().run().rounds()).isEqualTo(rounds);
    assertThat(state.results().cells()).allMatch(result -> result.samples().size() == rounds);
  }

  @Test
  void aPlanSeesEachSampleBeforeItChoosesTheNextStep() throws Exception {
    plan(9, READS);
    Plan untilThreeSamples =
        onChange -> {
          CellResult first = state.results().cells().get(0);
          return Optional.of(new Step(first.samples().size() + 1, List.of(first.cell())))
              .filter(step -> step.round() <= 3);
        };

    workers.run(experiment, state, untilThreeSamples, folder);

    assertThat(statuses()).containsExactly("ok ok ok", "");
  }

  private void plan(int rounds, String block) {
    experiment =
        Experiments.of(
            Experiments.request(
                rounds, new EntryCount.Few(), null, Experiments.study("study", block)));
    state = new RunState(experiment, SampleRuns.run(Mode.BENCHMARK, 1).environment());
  }

  private void runFixed(int rounds, String block) throws Exception {
    plan(rounds, block);
    workers.run(experiment, state, new FixedRounds(state), folder);
  }

  private List<String> statuses() {
    return state.results().cells().stream()
        .map(
            result ->
                result.samples().stream()
                    .map(sample -> sample.outcome().status())
                    .collect(joining(" ")))
        .toList();
  }
}

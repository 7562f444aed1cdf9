package dev.kvbench.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import dev.kvbench.plan.Experiment;
import dev.kvbench.plan.Experiments;
import dev.kvbench.plan.FixedRounds;
import dev.kvbench.plan.RunState;
import dev.kvbench.probe.DirtyPage;
import dev.kvbench.probe.Disk;
import dev.kvbench.result.Floor;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.Results;
import dev.kvbench.result.SampleRuns;
import dev.kvbench.run.estimate.MachineLimits;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Operation;
import dev.kvbench.study.EntryCount;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Stores that take turns, with the real scheduler on fake workers. */
class InterleavingTest {
  private static final String READS =
      "stores = ['mapdb', 'xodus', 'mvstore']\noperations = ['readKey', 'readSeq']";

  private static final String MIX =
      "stores = ['mapdb', 'xodus', 'mvstore', 'sqlite']\noperations = 'mixed'\n";
  private final FakeWorkers workers = new FakeWorkers();

  @TempDir Path folder;

  @Test
  void storesTakeTwentyTurnsInMirroredOrderAndEachJvmGivesOneSample() throws Exception {
    Results results = run(1, READS);

    List<List<String>> cycles = Lists.partition(commands(" turn readKey"), 3);
    assertThat(cycles).hasSize(20).allMatch(cycle -> Set.copyOf(cycle).size() == 3);
    assertThat(Lists.partition(cycles, 2))
        .allMatch(two -> two.get(0).equals(Lists.reverse(two.get(1))));
    assertThat(Set.copyOf(cycles)).hasSizeGreaterThan(2);
    assertThat(commands(" load ")).hasSize(3);
    assertThat(workers.started).isEqualTo(3 + 6);
    assertThat(results.cells()).allMatch(result -> result.measured().size() == 1);
  }

  @Test
  void smallLoadsAreWholeAndDoneTwiceInTheOrderAbba() throws Exception {
    run(2, "stores = ['mapdb', 'xodus']\noperations = ['readKey', 'write']");

    List<String> loads = commands(" turn write");
    assertThat(Lists.partition(loads, 4))
        .hasSize(2)
        .allMatch(round -> round.equals(Lists.reverse(round)));
    assertThat(workers.commands).startsWith(loads.get(0), loads.get(1));
    assertThat(loads.get(0)).isNotEqualTo(loads.get(1));
    assertThat(commands(" load ")).isEmpty();
  }

  @Test
  void aLargeLoadIsDoneOnce() {
    Cell cell =
        Cell.bulk("", "mapdb", Operation.WRITE, Floor.DATA.withEntries(10_000_000), Map.of());
    assertThat(cell.workload().turns(Mode.BENCHMARK.iterations(), cell.data())).hasSize(1);
  }

  @Test
  void aStoreThatFailsInATurnCostsNoRivalAndItsOtherCellsGetANewDataSet() throws Exception {
    workers.faults.put("xodus turn readKey", new Outcome.Failed("broke"));

    Results results = run(1, READS);

    assertThat(results.cells())
        .filteredOn(result -> !result.ok())
        .extracting(result -> result.cell().store() + " " + result.cell().operation())
        .containsExactly("xodus readKey");
    assertThat(commands("xodus load")).hasSize(2);
    assertThat(commands("mapdb turn readKey")).hasSize(20);
  }

  @Test
  void aPauseRepeatsTheRoundOfAllRivals() throws Exception {
    workers.pauses = 1;

    assertThat(run(1, READS).cells()).allMatch(result -> result.measured().size() == 1);
    assertThat(commands(" measure readKey")).hasSize(6);
  }

  @Test
  void storesThatCannotFitTogetherRunOneAfterAnother() throws Exception {
    workers.limits = new MachineLimits(200 << 20, 1L << 40, 1);

    assertThat(run(2, READS).complete()).isTrue();
    assertThat(commands(" turn ")).isEmpty();
    assertThat(workers.commands.subList(0, 3))
        .map(command -> command.replaceFirst(" .*", ""))
        .containsOnly(workers.commands.get(0).replaceFirst(" .*", ""));
  }

  @Test
  void workersThatOutgrowTheMemoryAreEndedAndTheRunSaysSoOnce() throws Exception {
    workers.bytesOfEach = workers.limits.memory() / 2;

    Results results = run(2, READS);

    assertThat(results.cells()).allMatch(result -> result.measured().size() == 2);
    assertThat(commands(" turn ")).isEmpty();
    assertThat(results.run().warnings())
        .singleElement()
        .asString()
        .contains("do not fit", "study (100 B");
  }

  @Test
  void trafficThatWritesTakesTurnsInGroupsThatEndBeforeTheirFilesAreWrittenOut() throws Exception {
    assertThat(run(1, MIX + "traffic = { read = 80, update = 20, seconds = 10 }").complete())
        .isTrue();

    List<String> turns = commands(" turn ");
    assertThat(turns).hasSize(200);
    assertThat(Lists.partition(turns, 100)).allMatch(group -> Set.copyOf(group).size() == 2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"read = 100", "read = 80, update = 20, durability = 'commit'"})
  void trafficThatLeavesNothingUnsyncedTakesTurnsInOneGroup(String mix) throws Exception {
    run(
        1,
        MIX.replace("mapdb", "je").replace("mvstore", "rocksdb")
            + "traffic = { seconds = 10, "
            + mix
            + " }");

    assertThat(Set.copyOf(commands(" turn ").subList(0, 4))).hasSize(4);
  }

  @Test
  void aRoundWhoseFilesWereWrittenOutIsMeasuredWholeAndTheNextTakesTurnsAgain() throws Exception {
    syncAtCommand(" turn ", 40);

    Results results = run(2, MIX + "traffic = { read = 80, update = 20, seconds = 6 }");

    assertThat(results.cells()).allMatch(result -> result.measured().size() == 2);
    assertThat(commands(" turn ")).hasSize(40 + 4 * 30);
    assertThat(Set.copyOf(commands(" turn ").subList(40, 44))).hasSize(4);
    assertThat(commands(" load ")).hasSize(3 * 4);
    assertThat(workers.said)
        .singleElement()
        .asString()
        .endsWith("round 1 is measured again, one store at a time.");
  }

  @Test
  void loadsThatWereTooLongTogetherTakeTurnsAgainInGroupsThatFit() throws Exception {
    Experiment experiment =
        Experiments.of(
            Experiments.request(
                1,
                new EntryCount.Few(),
                null,
                Experiments.study("study", MIX.replace("mixed", "write"))));
    List<Cell> loads = experiment.cells();
    WritebackWatch watch = new WritebackWatch(folder, 20);
    watch.startCycle();
    loads.forEach(load -> watch.add(load, Duration.ofMillis(400)));
    Disk.sync(folder);
    assumeTrue(watch.check(), "the file system must count written pages");
    TurnGroups groups = new TurnGroups(experiment);
    assertThat(groups.first(loads)).hasSize(4);

    assertThat(groups.learnFrom(watch, Set.copyOf(loads))).isTrue();

    assertThat(groups.first(loads)).isEqualTo(loads.subList(0, 3));
  }

  @Test
  void storesThatHadSettledBeforeTheFilesWereWrittenOutKeepTheirRound() throws Exception {
    syncAtCommand(" measure ", 3);

    assertThat(run(1, MIX + "traffic = { read = 80, update = 20, seconds = 6 }").complete())
        .isTrue();

    assertThat(commands(" measure ")).hasSize(4);
    assertThat(commands(" load ")).hasSize(5);
  }

  @Test
  void afterTwoWriteOutsInARowTheGroupsAreSmallerAndStayThatSize() throws Exception {
    syncAtCommand(" turn ", 40, 80, 90, 100);

    assertThat(run(4, MIX + "traffic = { read = 80, update = 20, seconds = 6 }").complete())
        .isTrue();

    assertThat(commands(" turn ")).hasSize(100 + 4 * 30);
    assertThat(Lists.partition(commands(" turn ").subList(100, 220), 60))
        .allMatch(group -> Set.copyOf(group).size() == 2);
  }

  /** Syncs the scratch folder, as the system would, during the commands with these counts. */
  private void syncAtCommand(String part, int... counts) throws IOException {
    DirtyPage page = new DirtyPage(folder.resolve("page"));
    Disk.sync(folder);
    assumeTrue(page.wasWrittenOut(), "the file system must count written pages");
    workers.before =
        command -> {
          if (command.contains(part) && Ints.contains(counts, commands(part).size() + 1)) {
            assertThatCode(() -> Disk.sync(folder)).doesNotThrowAnyException();
          }
        };
  }

  private List<String> commands(String part) {
    return workers.commands.stream().filter(command -> command.contains(part)).toList();
  }

  private Results run(int rounds, String block) throws Exception {
    Experiment experiment =
        Experiments.of(
            Experiments.request(
                rounds, new EntryCount.Few(), null, Experiments.study("study", block)));
    RunState state = new RunState(experiment, SampleRuns.run(Mode.BENCHMARK, 1).environment());
    workers.run(experiment, state, new FixedRounds(state), folder);
    return state.results();
  }
}

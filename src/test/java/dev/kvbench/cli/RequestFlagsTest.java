package dev.kvbench.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kvbench.answer.RepeatCommand;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.plan.BudgetFitter;
import dev.kvbench.plan.Experiment;
import dev.kvbench.plan.Request;
import dev.kvbench.plan.RunState;
import dev.kvbench.result.Results;
import dev.kvbench.result.SampleRuns;
import dev.kvbench.result.StudyFacts;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.Effort;
import dev.kvbench.spec.KeyType;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Order;
import dev.kvbench.spec.RowFacts;
import dev.kvbench.spec.RowSource;
import dev.kvbench.spec.SpeedModel;
import dev.kvbench.spec.TraceFacts;
import dev.kvbench.study.Cells;
import dev.kvbench.study.UserFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

/** What flags ask for, up to the cells that they make. */
class RequestFlagsTest {
  private static final UserFiles SOME_ROWS =
      new UserFiles() {
        @Override
        public TraceFacts trace(Path file) {
          throw new AssertionError("no trace was expected");
        }

        @Override
        public RowFacts rows(RowSource source) {
          DataShape all =
              new DataShape(1_100, KeyType.ofFile(4, 4, "0123456789ab"), 10, Order.RANDOM);
          return new RowFacts(all, all, all.entries());
        }
      };

  @Test
  void eachValueOfAListIsMeasured() {
    List<Cell> cells =
        plan("--read 100 --store mvstore --rate 10k,20k --miss 1,50 --value-size 100,200").cells();

    assertThat(cells)
        .extracting(
            cell ->
                "%s %s %s"
                    .formatted(
                        cell.workload().procedure().rate(),
                        cell.labels().get("miss"),
                        cell.data().valueSize()))
        .containsExactlyInAnyOrder(
            "10000 1 100",
            "10000 1 200",
            "10000 50 100",
            "10000 50 200",
            "20000 1 100",
            "20000 1 200",
            "20000 50 100",
            "20000 50 200");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--rate 1,500", "--value-size 16,384"})
  void whatMayBeOneNumberOrAListIsRefused(String flag) {
    assertThatThrownBy(() -> plan("--read 100 " + flag))
        .hasMessageContaining("which may be one number or a list");
  }

  @Test
  void theCommandThatRepeatsARunIsAcceptedAndIsAsStrict() {
    assertThat(
            plan("--read 100 --rate 1k --slo p99<1ms --strict --value-size 50,0.1k")
                .request()
                .command())
        .contains("--value-size '50, 100'", " --strict ");
  }

  @Test
  void anOptionReachesEveryVariantThatDoesNotSetIt() {
    Experiment experiment =
        plan(
            "--data rows.csv --store rocksdb --operation write --option rocksdb.bloomBits=0 --option rocksdb.codec=zstd");

    assertThat(experiment.cells())
        .extracting(cell -> cell.store() + " " + experiment.storeSpecOf(cell).options())
        .containsExactly(
            "rocksdb {bloomBits=0, codec=zstd}",
            "rocksdb-lz4 {bloomBits=0, codec=lz4}",
            "rocksdb-snappy {bloomBits=0, codec=snappy}",
            "rocksdb-zstd {bloomBits=0, codec=zstd}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "rocksdb,rocksdb@copy.jar --baseline rocksdb@copy.jar | rocksdb rocksdb@copy.jar",
        "rocksdb,rocksdb@copy.jar --baseline rocksdb | rocksdb rocksdb@copy.jar",
        "rocksdb --baseline rocksdb | rocksdb rocksdb-lz4 rocksdb-snappy rocksdb-zstd"
      })
  void aGateBetweenBuildsHasNoVariantThatOnlyOneOfThemHas(String flags, String ids) {
    assertThat(plan("--data rows.csv --operation write --store " + flags).cells())
        .extracting(Cell::store)
        .containsExactly(ids.split(" ", -1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--read 80 --update 20 --store je,sqlite | 10",
        "--read 80 --update 20 --store je,sqlite,rocksdb | 8",
        "--read 80 --update 20 --store je,sqlite,rocksdb --rate 20k | 7",
        "--read 80 --update 20 --store je,sqlite,rocksdb --seconds 20 | 20",
        "--read 100 --store je,sqlite,rocksdb | 10"
      })
  void aBudgetChoosesSecondsInWhichAllStoresCanTakeTurns(String flags, double seconds) {
    Request asked = plan(flags + " --mode benchmark --entries 1000 --budget 1h").request();
    Function<Request, Experiment> experiments =
        request -> Experiment.of(request, Cells.CATALOG.stores(), SOME_ROWS);

    Request fitted =
        new BudgetFitter(asked, asked.effort().budget().orElseThrow(), experiments, 0)
            .fit(SpeedModel.Guess.FAST, 3600);

    assertThat(experiments.apply(fitted).cells())
        .extracting(cell -> cell.workload().timeLimit())
        .containsOnly(seconds);
  }

  @Test
  void aBareBenchmarkAsksTheMainQuestionOfOneBindingOfEachEngine() {
    Experiment experiment = plan("--mode benchmark");

    assertThat(experiment.request().effort().budget().orElseThrow().seconds()).isEqualTo(20 * 60);
    assertThat(experiment.stores())
        .extracting(StoreFacts::family)
        .doesNotHaveDuplicates()
        .contains("LMDB", "RocksDB", "SQLite");
    assertThat(experiment.cells())
        .extracting(cell -> cell.data().keys() + " " + cell.data().order())
        .containsOnly("bytes32 random");
    assertThat(experiment.cells())
        .extracting(cell -> cell.operation().toString())
        .contains("write", "readKey", "readSeq", "readRev");
  }

  @Test
  void aRequirementLeavesStoresOutWithItsReason() {
    Experiment experiment =
        plan(
            "--read 100 --store lmdb,chronicle,xodus,mvstore --require Ordered,pure-java,maintained");

    assertThat(experiment.cells()).extracting(Cell::store).containsOnly("mvstore");
    assertThat(experiment.excluded())
        .containsEntry("lmdb-agrona", "not pure Java")
        .containsEntry("chronicle", "no ordered scans")
        .hasEntrySatisfying("xodus", why -> assertThat(why).contains("retired"));
    assertThatThrownBy(() -> plan("--read 100 --store chronicle --require ordered"))
        .hasMessageContaining("no ordered scans");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--store je,sqlite --budget 2m",
        "--store je,sqlite --budget 4m --ram-percent 1",
        "--study small-values,medium-values,large-values --store je --budget 30m",
        "--study batch-size,ycsb --store sqlite --budget 50m",
        "--read 80 --update 20 --store je,sqlite,rocksdb --entries 1000 --budget 2m",
        "--read 80 --update 20 --store je,sqlite --budget 3m --rounds 3",
        "--data rows.csv --store rocksdb --budget 10m",
        "--store je,sqlite --baseline je --budget 2m",
        "--study queue,ranges --store je,chronicle --require ordered --entries 30% --rounds 2"
      })
  void everyCommandThatRepeatsARunPlansTheSameWork(String flags) {
    Request asked = plan(flags + " --mode benchmark").request();
    Function<Request, Experiment> experiments =
        request -> Experiment.of(request, Cells.CATALOG.stores(), SOME_ROWS);
    Experiment first =
        experiments.apply(
            asked
                .effort()
                .budget()
                .map(
                    budget ->
                        new BudgetFitter(asked, budget, experiments, 0)
                            .fit(SpeedModel.Guess.USUAL, (double) budget.seconds()))
                .orElse(asked));
    Results saved = new RunState(first, SampleRuns.run(Mode.BENCHMARK, 1).environment()).results();

    assertPlans(RepeatCommand.of(saved), first.cells(), first.request().rounds());
    for (StudyFacts study : saved.studies()) {
      assertPlans(
          RepeatCommand.of(saved, study),
          first.cells().stream().filter(cell -> cell.study().equals(study.name())).toList(),
          first.request().rounds());
    }
  }

  private static void assertPlans(String command, List<Cell> cells, int rounds) {
    Experiment again = plan(command.replace("./run-bench.sh ", "--mode "));
    assertThat(again.cells()).as(command).isEqualTo(cells);
    assertThat(again.request().rounds()).isEqualTo(rounds);
    assertThat(again.request().effort()).isEqualTo(new Effort.Rounds());
  }

  private static Experiment plan(String words) {
    RunCommand run = CommandLine.populateCommand(new RunCommand(), words.split(" ", -1));
    return Experiment.of(
        run.flags.toRequest(Cells.CATALOG, run.gate), Cells.CATALOG.stores(), SOME_ROWS);
  }
}

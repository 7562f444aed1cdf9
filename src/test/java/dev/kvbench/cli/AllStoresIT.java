package dev.kvbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.kvbench.model.Caveat;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.report.Reports;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Part;
import dev.kvbench.spec.Replay;
import dev.kvbench.spec.TraceFacts;
import dev.kvbench.stores.Loadable;
import dev.kvbench.study.Cells;
import dev.kvbench.study.Studies;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One smoketest of every store with each kind of workload, and all that it must show. */
class AllStoresIT {
  private static final List<StoreFacts> LOADABLE =
      Cells.BUILT_IN.stream().filter(store -> Loadable.here(store.id())).toList();
  private static final int STORES = LOADABLE.size();
  private static final int BULK_PASSES = Cells.bulkPasses(LOADABLE);

  private static Shell shell;
  private static Shell.Exit exit;
  private static Results results;

  @BeforeAll
  static void smoketest(@TempDir Path folder) throws Exception {
    shell = new Shell(Files.createDirectory(folder.resolve("with space")));
    // The aged stores would double the time, and RecoveryIT has some.
    String study = Studies.template("recovery");
    Files.writeString(
        shell.folder().resolve("recovery.toml"),
        study.substring(0, study.indexOf("# Some stores reuse space")));
    OwnWorkloadIT.writeTrace(shell.folder(), 3_000, 300);
    exit =
        shell.run(
            shell.jar(
                "run --study small-values,live,recovery.toml --trace t.csv.zst --keys bytes32 --order random --out out --store "
                    + String.join(",", Lists.transform(LOADABLE, StoreFacts::id))));
    assertThat(exit.err()).isEmpty();
    results = shell.results("out");
  }

  @Test
  void itLeavesOnlyItsFilesAndSaysWhereTheyAre() throws IOException {
    Path out = shell.folder().resolve("out").toRealPath();
    long measured =
        results.cells().stream()
            .filter(result -> result.problem().filter(problem -> !problem.fault()).isEmpty())
            .count();

    assertThat(exit.code()).isEqualTo(results.hasFaults() ? 1 : 0);
    assertThat(exit.out())
        .contains(
            "[1/%s] ".formatted(measured),
            "LMDB (lmdbjava with ByteBuffer)",
            "A smoketest compares no speeds.")
        .endsWith("Report: " + out.resolve("index.html"));
    assertThat(exit.out().lines().filter(line -> line.matches("\\[.*] rocksdb"))).hasSize(1);
    assertThat(out.toFile().list())
        .containsExactlyInAnyOrder(
            "results.json",
            "answer.json",
            "jmh.json",
            "logs",
            "results.csv",
            "ratios.csv",
            "index.html",
            "report.md");
    assertThat(out.resolve("logs").toFile().list())
        .filteredOn(name -> name.endsWith(".log") && !name.startsWith("crash-"))
        .hasSize(STORES);
    assertThat(shell.temp()).isEmptyDirectory();
  }

  @Test
  void everyStoreRunsEachBulkPassThatItCan() throws IOException {
    List<Map<String, String>> rows =
        shell.csv("out/results.csv").stream()
            .filter(row -> row.get("study").equals("small-values"))
            .toList();

    assertThat(rows)
        .filteredOn(row -> row.get("metric").equals("time"))
        .hasSize(BULK_PASSES)
        .allMatch(
            row ->
                row.get("status").equals("ok")
                    && row.get("entries").equals("1000")
                    && Double.parseDouble(row.get("value")) > 0);
    assertThat(rows)
        .filteredOn(row -> row.get("metric").equals("disk"))
        .hasSize(STORES)
        .allMatch(row -> Long.parseLong(row.get("value")) >= 130_000);
    assertThat(rows)
        .filteredOn(row -> row.get("status").equals("unsupported"))
        .hasSize(6 * STORES - BULK_PASSES)
        .filteredOn(row -> row.get("store").equals("chronicle"))
        .hasSize(4);
    assertThat(
            Jsoup.parse(shell.folder().resolve("out/index.html"))
                .select("#study-small-values .chart"))
        .hasSize(7);
  }

  @Test
  void everyStoreServesLiveTraffic() {
    assertThat(cellsOf("live")).hasSize(STORES).allMatch(CellResult::ok);
  }

  @Test
  void aTraceIsReplayedOnEveryStoreWithEveryAnswerChecked() {
    TraceFacts trace = ((Replay) cellsOf("trace").get(0).cell().workload()).trace();

    assertThat(cellsOf("trace"))
        .hasSize(STORES)
        .allSatisfy(
            result -> {
              assertThat(OwnWorkloadIT.calls(result, null)).isEqualTo(3_000);
              assertThat(OwnWorkloadIT.calls(result, Part.MISS)).isEqualTo((double) trace.misses());
            });
  }

  @Test
  void theReportCanBeMadeAgainFromTheResults() throws Exception {
    shell.run(shell.jar("report out --out again")).assertSuccess();

    for (String name : List.of("index.html", "report.md", "results.csv")) {
      assertThat(shell.folder().resolve("again").resolve(name))
          .hasSameBinaryContentAs(shell.folder().resolve("out").resolve(name));
    }
  }

  @Test
  void everyStoreIsKilledAtEachLevelThatItHas() {
    assertThat(results.stores()).hasSameSizeAs(LOADABLE);
    for (StoreFacts store : results.stores()) {
      List<CellResult> levels =
          results.cells().stream()
              .filter(
                  result ->
                      result.cell().operation() == Operation.RECOVER
                          && result.cell().store().equals(store.id()))
              .filter(result -> result.problem().filter(problem -> !problem.fault()).isEmpty())
              .toList();
      assertThat(levels)
          .extracting(result -> result.cell().workload().durability())
          .containsExactlyElementsOf(
              Sets.filter(
                  store.durabilities().keySet(), level -> !store.has(level, Caveat.NO_RECOVERY)));
      for (CellResult level : levels) {
        if (store.id().equals("mapdb") && !level.ok()) {
          // A kill can leave its file in any state, also in one that brings the next JVM down.
          assertThat(level.problem().orElseThrow().cause()).startsWith("after the kill");
        } else {
          assertThat(level.problem()).isEmpty();
          assertThat(RecoveryIT.figure(level, Metric.ACKNOWLEDGED)).isGreaterThanOrEqualTo(100);
        }
      }
    }
  }

  @Test
  void rocksDbLosesEverythingWithoutItsLogAndNothingWithIt() {
    List<CellResult> levels = RecoveryIT.killed(results, "rocksdb");
    assertThat(RecoveryIT.figure(levels.get(0), Metric.LOST))
        .isEqualTo(RecoveryIT.figure(levels.get(0), Metric.ACKNOWLEDGED));
    for (CellResult logged : levels.subList(1, 3)) {
      assertThat(
              Stream.of(Metric.LOST, Metric.WRONG, Metric.TORN)
                  .map(metric -> RecoveryIT.figure(logged, metric)))
          .containsOnly(0.0);
      assertThat(RecoveryIT.figure(logged, Metric.FIRST_READ)).isPositive();
    }
  }

  @Test
  void theReportMarksLostWritesAndEachSentenceHolds() {
    Element recovery = Reports.html(shell.results("out")).getElementById("study-recovery");
    assertThat(recovery.text())
        .contains("a process crash, not a power cut")
        .containsPattern(
            "RocksDB with durability off \\(no write-ahead log; .*\\) lost [\\d,]+ acknowledged writes");
    assertThat(recovery.select("tr[data-store=rocksdb] .bad")).isNotEmpty();
    assertThat(recovery.select("tr[data-store=leveldb] .bad")).isEmpty();
  }

  private static List<CellResult> cellsOf(String study) {
    return results.cells().stream().filter(result -> result.cell().study().equals(study)).toList();
  }
}

package dev.kvbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import dev.kvbench.model.Caveat;
import dev.kvbench.model.Metric;
import dev.kvbench.model.Slice;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.report.Browser;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.study.Studies;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The recovery study, on every store and on some that lie. */
class RecoveryIT {
  private static Shell shell;
  private static Results results;

  @BeforeAll
  static void killEveryStore(@TempDir Path folder) throws Exception {
    shell = new Shell(folder);
    // The shipped study without its aged stores, which one store stands for below.
    String study = Studies.template("recovery");
    Files.writeString(
        folder.resolve("recovery.toml"),
        study.substring(0, study.indexOf("# Some stores reuse space")));
    Shell.Exit exit =
        shell.run(
            shell.jar(
                "run --study small-values,recovery.toml --keys bytes32 --order random --operation write,recover --out out"));
    assertThat(exit.err()).isEmpty();
    results = shell.results("out");
  }

  @Test
  void everyStoreIsKilledAtEachLevelThatItHas() {
    assertThat(results.stores()).hasSize(11);
    for (StoreFacts store : results.stores()) {
      List<CellResult> levels =
          results.cells().stream()
              .filter(
                  result -> result.cell().recovers() && result.cell().store().equals(store.id()))
              .filter(result -> result.problem().filter(problem -> !problem.fault()).isEmpty())
              .toList();
      assertThat(levels)
          .extracting(result -> result.cell().traffic().durability())
          .containsExactlyElementsOf(
              Sets.filter(
                  store.durabilities().keySet(), level -> !store.has(level, Caveat.NO_RECOVERY)));
      for (CellResult level : levels) {
        if (store.id().equals("mapdb") && !level.ok()) {
          // A kill can leave its file in any state, also in one that brings the next JVM down.
          assertThat(level.problem().orElseThrow().cause()).startsWith("after the kill");
        } else {
          assertThat(level.problem()).isEmpty();
          assertThat(figure(level, Metric.ACKNOWLEDGED)).isGreaterThanOrEqualTo(100);
        }
      }
    }
  }

  @Test
  void rocksDbLosesEverythingWithoutItsLogAndNothingWithIt() {
    List<CellResult> levels = killed(results, "rocksdb");
    assertThat(figure(levels.get(0), Metric.LOST))
        .isEqualTo(figure(levels.get(0), Metric.ACKNOWLEDGED));
    for (CellResult logged : levels.subList(1, 3)) {
      assertThat(
              Stream.of(Metric.LOST, Metric.WRONG, Metric.TORN)
                  .map(metric -> figure(logged, metric)))
          .containsOnly(0.0);
      assertThat(figure(logged, Metric.FIRST_READ)).isPositive();
    }
  }

  @Test
  void theScoreboardFiltersOnLostWritesAndTheUrlKeepsThat() {
    try (Browser browser = new Browser()) {
      browser.open(shell.folder().resolve("out/index.html").toUri().toString());
      assertThat(browser.find("#study-recovery").getText())
          .contains("a process crash, not a power cut");
      assertThat(browser.texts(".board tbody th")).hasSize(11);

      browser.click("input[name=lossless]");
      browser.open(browser.url());
      assertThat(browser.texts(".board tbody th"))
          .contains("LevelDB", "LMDB DB")
          .doesNotContain("RocksDB");
      assertThat(browser.find(".left-out").getText())
          .containsPattern(
              "RocksDB is left out: at durability none it lost [\\d,]+ acknowledged writes \\(no write-ahead log; .*\\); at process it lost nothing\\.");

      browser.click("input[name=lossless]");
      assertThat(browser.texts(".board tbody th")).hasSize(11);
      assertThat(browser.url()).doesNotContain("lossless");
    }
  }

  @Test
  void aStoreThatAcknowledgesBeforeItWritesIsCaughtAndThatIsAResult() throws Exception {
    shell
        .run(
            shell.jarWithPlugins(
                "run --study recovery --durability process --store acknowledges-first,does-not-recover --out liars"))
        .assertSuccess();
    Results liars = shell.results("liars");
    assertThat(killed(liars, "acknowledges-first"))
        .hasSize(2)
        .allMatch(result -> figure(result, Metric.LOST) >= 100);
    assertThat(killed(liars, "does-not-recover"))
        .hasSize(2)
        .allMatch(
            result -> figure(result, Metric.OPENED) == 0 && !result.has(Slice.WHOLE, Metric.LOST));
    assertThat(Jsoup.parse(shell.folder().resolve("liars/index.html")).select(".findings").text())
        .containsPattern(
            "acknowledges-first aged 0.2 s \\(.*?\\) lost [\\d,]+ acknowledged writes, which this level should prevent")
        .contains(
            ") did not open, or could not be read, after 1 of 1 kill (IOException: <b>torn</b> header)");
  }

  @Test
  void aWriterThatFailsBeforeItsKillFailsItsCell() throws Exception {
    Shell.Exit exit =
        shell.run(
            shell.jarWithPlugins(
                "run --study recovery --durability process --store stops-writing --seconds 200 --out early"));
    assertThat(exit.code()).isEqualTo(1);
    assertThat(exit.out()).contains("failed: before the kill: IllegalStateException: gave up");
  }

  private static List<CellResult> killed(Results run, String store) {
    return run.cells().stream()
        .filter(
            result ->
                result.ok() && result.cell().recovers() && result.cell().store().equals(store))
        .toList();
  }

  private static double figure(CellResult result, Metric metric) {
    return result.rounds(metric).estimate().value();
  }
}

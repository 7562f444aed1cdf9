package dev.kvbench.report.pages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.export.ResultsCsv;
import dev.kvbench.question.recovery.RecoveryAnswer;
import dev.kvbench.report.Reports;
import dev.kvbench.report.view.Claim;
import dev.kvbench.report.view.Page;
import dev.kvbench.report.view.Table;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.Results;
import dev.kvbench.result.SampleRuns;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Slice;
import dev.kvbench.study.Cells;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CrashPageTest {
  private final Results results =
      SampleRuns.onRealStores(
          SampleRuns.run(
              Mode.BENCHMARK,
              2,
              cut("rocksdb", "commit", Metric.INTACT),
              cut("rocksdb", "process", Metric.LOST_LATEST),
              cut("sqlite", "commit", Metric.LOST_LATEST),
              cut("sqlite", "process", Metric.UNOPENED),
              cut("mvstore", "commit", Metric.INTACT),
              SampleRuns.rounds(
                  Cells.traffic("mvstore", "recover", 1_000, "durability = 'commit'"),
                  Stream.of(
                      RecoveryFindingsTest.opened(0, 0, 0),
                      RecoveryFindingsTest.opened(300, 0, 0)))));

  @Test
  void onePageJudgesEachLevelByItsOwnPromiseAndShowsTheKillsBeside() {
    Page page =
        CrashPage.of(RecoveryAnswer.of(results, results.cells()), StudyPart.of(results))
            .orElseThrow();

    assertThat(page.answers())
        .map(Claim::text)
        .containsExactly(
            "With synced commits, RocksDB kept every acknowledged write through every power cut. SQLite failed in 3 of 40 images. MVStore passed, but can fail through a known fault.",
            "With unsynced commits, power cuts corrupted SQLite. RocksDB lost at most the latest commits.",
            "When killed with synced commits, 0 of 1 store kept every acknowledged write. MVStore with synced commits lost 300 acknowledged writes.");
    assertThat(((Table) page.blocks().get(0).children().get(0)).texts())
        .containsExactly(
            List.of("RocksDB", "-", "intact, 2.00 ms", "lost latest, 2.00 ms"),
            List.of("SQLite", "-", "lost commits, 2.00 ms", "corrupt, 2.00 ms"),
            List.of("MVStore", "lost writes", "known fault, 2.00 ms", "-"));
    assertThat(Reports.html(results).text()).contains("What survives a crash?");
  }

  @Test
  void theCsvAddsImagesUpOverRounds() throws IOException {
    assertThat(
            ResultsCsv.render(results)
                .lines()
                .filter(row -> row.matches(".*,sqlite,.*durability=commit.*"))
                .map(row -> row.replaceFirst(".*,ok,", "")))
        .contains(
            "images,40,,,count", "intact,37,,,count", "lostLatest,3,,,count", "unopened,0,,,count");
  }

  /** Two rounds of 20 images, of which three in the second end as {@code kind}. */
  private static CellResult cut(String store, String level, Metric kind) {
    return SampleRuns.rounds(
        Cells.of(
                store,
                "recover",
                1_000,
                "traffic.images = 20\noptions.durability = ['" + level + "']")
            .get(0),
        Stream.of(images(kind, 0), images(kind, 3)));
  }

  private static Outcome images(Metric kind, double count) {
    Map<Metric, Double> figures = new EnumMap<>(Metric.class);
    Metric.COUNTS_OF_IMAGES.forEach(metric -> figures.put(metric, 0.0));
    figures.putAll(Map.of(Metric.IMAGES, 20.0, Metric.INTACT, 20 - count, Metric.COMMIT_TIME, 2e6));
    figures.merge(kind, count, Double::sum);
    return new Outcome.Measured(Map.of(), Map.of(Slice.WHOLE, figures));
  }
}

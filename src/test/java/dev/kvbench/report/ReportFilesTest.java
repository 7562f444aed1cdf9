package dev.kvbench.report;

import static dev.kvbench.result.SampleRuns.cell;
import static dev.kvbench.result.SampleRuns.read;
import static dev.kvbench.result.SampleRuns.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Maps;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.plugins.Wrapper;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.Results;
import dev.kvbench.result.ResultsFile;
import dev.kvbench.result.SampleRuns;
import dev.kvbench.result.StudyFacts;
import dev.kvbench.spec.BulkPass;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Slice;
import dev.kvbench.store.Providers;
import dev.kvbench.store.StoreProvider;
import dev.kvbench.study.Cells;
import dev.kvbench.study.EntryCount;
import dev.kvbench.study.Overrides;
import dev.kvbench.study.Sizing;
import dev.kvbench.study.Studies;
import dev.kvbench.study.Study;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReportFilesTest {
  @TempDir Path folder;

  @Test
  void sixStudiesOfFiveRoundsFitIn3Mb() throws IOException {
    List<StoreFacts> stores =
        Providers.all().stream().filter(Wrapper::isShipped).map(StoreProvider::facts).toList();
    List<Study> studies = Studies.named(List.of(), Cells.CATALOG);
    Random random = new Random(1);
    List<CellResult> cells = new ArrayList<>();
    for (Study study : studies) {
      for (Cell cell :
          study.cells(
              stores.stream().map(StoreFacts::id).toList(),
              new Sizing(Mode.BENCHMARK, new EntryCount.Fixed(1_000_000), 2, Cells.NO_FILES),
              Overrides.NONE)) {
        Set<Metric> metrics =
            study.sizeOnly()
                ? Set.of(Metric.DISK)
                : ((BulkPass) cell.workload()).iterationMetrics();
        cells.add(
            SampleRuns.rounds(
                cell,
                Stream.generate(
                        () ->
                            (Outcome)
                                new Outcome.Measured(
                                    Maps.toMap(
                                        metrics,
                                        metric -> random.doubles(2, 1e8, 1e10).boxed().toList()),
                                    Map.of(Slice.WHOLE, costs(cell, random))))
                    .limit(5)));
      }
    }
    Results base = run(Mode.BENCHMARK, 5);
    List<StudyFacts> facts =
        studies.stream()
            .map(
                study ->
                    new StudyFacts(
                        study.name(),
                        study.question(),
                        study.note(),
                        study.sizeOnly(),
                        study.isOwnTraffic(),
                        study.charts(),
                        0,
                        "",
                        ""))
            .toList();
    Results results =
        new Results(
            Results.FORMAT_VERSION,
            base.run(),
            base.environment(),
            stores,
            facts,
            cells,
            List.of());
    assertThat(Files.size(ReportFiles.write(results, folder))).isLessThan(3_000_000);
  }

  @ParameterizedTest
  @ValueSource(strings = {"index.html", "report.md", "results.csv"})
  void rewritingReplacesOurFilesButNobodyElses(String name) throws IOException {
    ResultsFile.write(run(Mode.SMOKETEST, 1, read("a", 1)), folder);
    ReportFiles.rewrite(folder, folder);
    assertThat(ReportFiles.rewrite(folder, folder)).isNotEmptyFile();

    Files.writeString(folder.resolve(name), "my notes");
    assertThatThrownBy(() -> ReportFiles.rewrite(folder, folder))
        .hasMessageContaining(name + " was not written by kvbench");
    assertThat(folder.resolve(name)).hasContent("my notes");
  }

  /** Of the sizes that real runs give, since their digits take room. */
  private static Map<Metric, Double> costs(Cell cell, Random random) {
    Map<Metric, Double> costs = new EnumMap<>(Metric.class);
    Stream.of(Metric.RSS, Metric.RSS_ANON, Metric.RSS_FILE, Metric.CACHED)
        .forEach(metric -> costs.put(metric, random.nextDouble(1e7, 1e9)));
    costs.put(Metric.CPU, random.nextDouble(100, 10_000));
    costs.put(Metric.ALLOCATED, random.nextDouble(1_000));
    costs.put(Metric.FILES, (double) random.nextInt(10, 20));
    if (cell.operation() == Operation.WRITE) {
      costs.put(Metric.WRITTEN, random.nextDouble(1, 10));
    }
    return costs;
  }
}

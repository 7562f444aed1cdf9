package dev.kvbench.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.kvbench.report.render.HtmlReport;
import dev.kvbench.report.render.MarkdownReport;
import dev.kvbench.report.view.Block;
import dev.kvbench.report.view.Finding;
import dev.kvbench.report.view.LineChart;
import dev.kvbench.report.view.Page;
import dev.kvbench.report.view.ProbeChart;
import dev.kvbench.report.view.RatioMatrix;
import dev.kvbench.report.view.Report;
import dev.kvbench.report.view.RowChart;
import dev.kvbench.report.view.ScatterChart;
import dev.kvbench.report.view.View;
import dev.kvbench.result.Results;
import dev.kvbench.result.ResultsFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.junit.jupiter.api.Test;

/** What holds for every page, on the run that has the most kinds of them. */
class WholeReportTest {
  private static final Results RUN = ResultsFile.read(Path.of("results/reference"));
  private static final Report REPORT = Reports.of(RUN);

  @Test
  void everyChartedFigureIsInADownload() throws IOException {
    ListMultimap<List<String>, Double> saved = ArrayListMultimap.create();
    String csv =
        REPORT.downloads().stream()
            .filter(file -> file.name().equals("figures.csv"))
            .findFirst()
            .orElseThrow()
            .content();
    try (CSVParser rows = CSVParser.parse(csv, CSVFormat.DEFAULT.builder().setHeader().get())) {
      rows.forEach(
          row ->
              saved.put(
                  List.of(row.get("page"), row.get("data"), row.get("chart")),
                  Double.valueOf(row.get("value"))));
    }

    for (View view : REPORT.views()) {
      for (Page page : view.pages()) {
        page.findings()
            .forEach(
                finding ->
                    assertThat(valuesOf(finding))
                        .as(finding.title())
                        .allMatch(
                            value ->
                                saved.get(List.of(view.id(), page.part(), finding.title())).stream()
                                    .anyMatch(
                                        own -> Math.abs(own - value) <= 1e-4 * Math.abs(value))));
      }
    }
    assertThat(saved.keySet())
        .extracting(key -> key.get(2))
        .contains("acknowledged writes that were lost", "Read-heavy cache")
        .anyMatch(title -> title.startsWith("CPU"));
  }

  @Test
  void everyLinkToAChartFindsOne() {
    Set<String> charts = new HashSet<>();
    for (View view : REPORT.views()) {
      for (int place = 0; place < view.pages().size(); place++) {
        String page = View.linkTo(view.id(), place);
        view.pages()
            .get(place)
            .findings()
            .forEach(finding -> charts.add(View.linkToChart(page, finding.title())));
      }
    }

    assertThat(
            pages()
                .flatMap(Page::allBlocks)
                .flatMap(
                    block ->
                        block instanceof Block.SideBySide pairs
                            ? pairs.comparisons().stream()
                            : Stream.empty())
                .map(RatioMatrix::link))
        .isNotEmpty()
        .isSubsetOf(charts);
  }

  @Test
  void everyChartOfTrafficThatWritesStatesItsCommits() {
    assertThat(
            REPORT.views().stream()
                .filter(
                    view ->
                        Set.of("stream", "highest-rate", "writers", "queue").contains(view.name()))
                .flatMap(view -> view.pages().stream())
                .flatMap(Page::findings)
                .filter(finding -> !finding.description().contains("after the change")))
        .isNotEmpty()
        .allSatisfy(
            finding ->
                assertThat(finding.description())
                    .contains("Work: ", "a commit ", "synced commits"));
  }

  @Test
  void theAnswersUseNoneOfOurJargon() {
    assertThat(
            pages()
                .flatMap(
                    page ->
                        Stream.concat(
                            page.answers().stream(),
                            page.findings().flatMap(finding -> finding.claims().stream())))
                .map(claim -> claim.withCaution()))
        .isNotEmpty()
        .noneMatch(
            text ->
                text.matches(
                    "(?is).*\\b(cells?|settling|floor|withheld|steadied|(at|durability) (none|process|commit))\\b.*"));
  }

  @Test
  void theCommandOfAMergedStudyHasAllItsRoundsAndItsHeap() {
    assertThat(
            Reports.page(RUN, "study-small-values")
                .allBlocks()
                .filter(Block.Code.class::isInstance)
                .findFirst())
        .contains(
            new Block.Code(
                "JDK_JAVA_OPTIONS=-Xmx2g ./run-bench.sh --native benchmark --study small-values --keys bytes32 --order random --entries 1000000 --rounds 8 --seed 1"));
  }

  @Test
  void aVersionThatCannotBeRolledBackStandsBesideTheFirstAnswer() {
    assertThat(Reports.page(RUN, "answers").answers().get(0).caution())
        .contains("cannot roll back from RocksDB 9.11.2", "from RocksDB 11.8.1");
    assertThat(HtmlReport.render(REPORT)).doesNotContain("(see logs/");
  }

  @Test
  void aLargeRunsPageLeavesOutItsSamples() {
    assertThat(REPORT.downloads())
        .extracting(Report.Download::name)
        .containsExactly("figures.csv", "results.csv", "ratios.csv");
  }

  @Test
  void manyStoresThatPassedAreCounted() {
    assertThat(Reports.page(RUN, "study-stream").answers().get(0).text())
        .contains("15 stores passed; MVStore");
  }

  @Test
  void theOrderedAlternativeIsTheNextByTheTailAndNotByTheMean() {
    assertThat(Reports.page(RUN, "study-stream").answers().get(0).caution())
        .contains("libmdbx", "is the next that can")
        .doesNotContain("LMDB");
  }

  @Test
  void noTitleOfATableEndsInTwoMarks() {
    assertThat(MarkdownReport.render(REPORT)).contains("on the real disk:").doesNotContain(".:");
  }

  private static Stream<Page> pages() {
    return REPORT.views().stream().flatMap(view -> view.pages().stream());
  }

  private static Stream<Double> valuesOf(Finding finding) {
    Stream<? extends Number> values;
    if (finding.chart() instanceof RowChart chart) {
      values = chart.rows().stream().flatMap(row -> Stream.of(row.value(), row.unsettled()));
    } else if (finding.chart() instanceof LineChart chart) {
      values =
          chart.rows().stream().flatMap(line -> line.points().stream()).map(LineChart.Point::value);
    } else if (finding.chart() instanceof ProbeChart chart) {
      values =
          chart.rows().stream().flatMap(row -> row.dots().stream()).map(ProbeChart.Dot::latency);
    } else {
      values =
          ((ScatterChart) finding.chart())
              .rows().stream().flatMap(dot -> Stream.of(dot.time(), dot.disk()));
    }
    return values.filter(Objects::nonNull).map(Number::doubleValue);
  }
}

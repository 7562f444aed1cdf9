package dev.kvbench.report;

import static dev.kvbench.result.SampleRuns.cell;
import static dev.kvbench.result.SampleRuns.read;
import static dev.kvbench.result.SampleRuns.run;
import static dev.kvbench.result.SampleRuns.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.kvbench.export.RatiosCsv;
import dev.kvbench.export.ResultsCsv;
import dev.kvbench.report.render.HtmlReport;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.Results;
import dev.kvbench.result.SampleRuns;
import dev.kvbench.result.StudyFacts;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Operation;
import dev.kvbench.text.Json;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportTest {

  @Test
  void onlyASmoketestCarriesTheWarningAndItRanksNothing() throws IOException {
    Document smoketest = html(run(Mode.SMOKETEST, 1, read("slow", 900), read("fast", 100)));
    assertThat(smoketest.select(".notice").text()).contains("This is a smoketest");
    assertThat(smoketest.select(".ranking, .side-by-side")).isEmpty();
    assertThat(chartLabels(smoketest)).containsExactly("slow", "fast");
    assertThat(smoketest.text()).doesNotContain("faster than", "fastest");

    Document benchmark =
        html(run(Mode.BENCHMARK, 3, read("slow", 900, 910, 890), read("fast", 100, 99, 101)));
    assertThat(benchmark.text()).doesNotContainIgnoringCase("smoketest");
    assertThat(benchmark.select(".notice, #warnings")).isEmpty();
    assertThat(chartLabels(benchmark)).containsExactly("fast", "slow");
    assertThat(rows(benchmark, "Verdict"))
        .contains("slow 900 ns 875 ns to 925 ns 9.00× 8.54× to 9.48× behind");
  }

  @Test
  void storageIsMeasuredAgainstAFlatArray() throws IOException {
    Document report =
        html(run(Mode.BENCHMARK, 2, write("big", 1, 1, 196_608), write("small", 9, 1, 118_784)));
    assertThat(rows(report, "Implementation"))
        .containsExactly(
            "Implementation Bytes Overhead %",
            "Flat Array 104,000 0.0", "small 118,784 14.2", "big 196,608 89.0");
  }

  @Test
  void deferredWorkDecidesTheOrderOfWritesAndBothPartsAreShown() throws IOException {
    Document report =
        html(run(Mode.BENCHMARK, 2, write("defers", 100, 900, 1), write("prompt", 500, 10, 1)));
    assertThat(chartLabels(report)).containsExactly("prompt", "defers");
    assertThat(rows(report, "Deferred work")).contains("defers 100 ns 900 ns 500");
  }

  @Test
  void namesTheLibrariesAndTheMachine() throws IOException {
    Document report = html(run(Mode.SMOKETEST, 1, read("a", 1)));
    assertThat(rows(report, "Library")).contains("a group:artifact 9.9 Engine 1.0");
    assertThat(report.select("#method tr").eachText())
        .contains("CPU A CPU, 2 cores", "Memory 8.00 GiB", "File system ext4");
  }

  @Test
  void aFailedStoreIsShownWithItsCauseAndNoFigure() throws IOException {
    CellResult failed =
        SampleRuns.rounds(
            cell("broken", Operation.WRITE), Stream.of(new Outcome.Failed("no space left")));
    Document report = html(run(Mode.BENCHMARK, 2, failed, write("fine", 1, 1, 208_000)));
    assertThat(rows(report, "Cause").get(1))
        .startsWith("broken write")
        .endsWith("failed no space left");
    assertThat(rows(report, "Implementation")).endsWith("fine 208,000 100.0", "broken failed");
    assertThat(chartLabels(report)).containsExactly("fine", "broken");
  }

  @Test
  void aStoppedRunSaysSo() throws IOException {
    Document report = html(run(Mode.BENCHMARK, 5, read("a", 1, 2), read("b")));
    assertThat(report.select(".notice").text()).contains("stopped early");
  }

  @Test
  void hostileTextStaysText() throws IOException {
    String hostile = "</script><b>x|*y*\" onload='z'";
    Results results =
        run(
            Mode.SMOKETEST,
            1,
            SampleRuns.rounds(
                cell(hostile, Operation.WRITE), Stream.of(new Outcome.Failed(hostile + "\n# z"))));
    Document report = html(results);
    assertThat(report.select("b").eachText()).noneMatch(text -> text.startsWith("x|"));
    assertThat(report.select("[onload]")).isEmpty();
    assertThat(report.select("#overview tbody th").eachText()).containsOnly(hostile);
    assertThat(chartLabels(html(run(Mode.SMOKETEST, 1, read(hostile, 1)))))
        .containsExactly(hostile);
    assertThat(Reports.markdown(results))
        .contains("\\</script\\>\\<b\\>x\\|\\*y\\*")
        .doesNotContain("<b>", "\n# z");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {"</script><b> | \\</script\\>\\<b\\> | </script><b>", "=1+1 | =1+1 | '=1+1"})
  void aTitleStaysTextInEveryFile(String title, String inMarkdown, String inCsv)
      throws IOException {
    Results base = run(Mode.BENCHMARK, 1, read("a", 1));
    CellResult cell =
        read(
            Cell.bulk(
                title, "a", Operation.READ_KEY, cell("a", Operation.READ_KEY).data(), Map.of()),
            1);
    Results results =
        new Results(
            Results.FORMAT_VERSION,
            base.run(),
            base.environment(),
            base.stores(),
            List.of(new StudyFacts(title, title, title, false, false, List.of(), 0, title, "")),
            List.of(cell),
            List.of());

    Document page = html(results);
    assertThat(page.selectFirst("[data-view^=study] h1").ownText()).isEqualTo(title);
    assertThat(page.select("script")).hasSameSizeAs(html(base).select("script"));
    assertThat(page.select("b")).hasSameSizeAs(html(base).select("b"));
    assertThat(Json.MAPPER.readValue(Reports.download(page, "results.json"), Results.class))
        .isEqualTo(results);
    assertThat(Reports.markdown(results))
        .contains("\n## " + inMarkdown + " (" + inMarkdown + ")\n");
    assertThat(ResultsCsv.render(results)).contains("\n" + inCsv + ",a,readKey,");
  }

  @Test
  void oneDownloadIsTheCsvFileAndAnotherHasTheWriteTimeOfTheCharts() throws IOException {
    Results results = run(Mode.BENCHMARK, 2, write("a", 100, 900, 1));
    Document report = html(results);
    assertThat(Reports.download(report, "results.csv"))
        .isEqualTo(ResultsCsv.render(results))
        .contains(",ok,time,100,", ",ok,settle,900,");
    assertThat(Reports.download(report, "figures.csv"))
        .contains(",a,a,,1000,,,ns", ",a,a,without deferred work,100,,,ns")
        .doesNotContain("settle");
    assertThat(String.join(" ", rows(report, "Column")))
        .contains(Splitter.on(',').split(ResultsCsv.HEADER + "," + RatiosCsv.HEADER));
  }

  @Test
  void theMarkdownOfOneStudyIsShortAndThatOfAnyRunFitsAComment() {
    String one = Reports.markdown(LargeRuns.of(1_000, 1));
    assertThat(Splitter.on(CharMatcher.whitespace()).omitEmptyStrings().splitToList(one))
        .hasSizeBetween(500, 1_499);
    assertThat(one).contains("**For a read-heavy cache, ", "| Store | write |", "Cut short here");
    assertThat(Reports.markdown(LargeRuns.of(3_000, 30)).getBytes(UTF_8))
        .hasSizeBetween(30_000, 65_536);
  }

  @Test
  void aNumberHasTheSameDigitsOnEveryJava() {
    assertThat(HtmlReport.data(List.of(Float.valueOf("1.35876608e8")))).contains("[1.358766E8]");
  }

  @Test
  void thePageNeedsNoOtherFileAndIsTheSameInAnyLocale() throws IOException {
    Results results = run(Mode.BENCHMARK, 2, write("a", 1234.5, 1, 1_234_567), read("a", 1, 2));
    String page = HtmlReport.render(Reports.of(results));
    assertThat(Jsoup.parse(page).select("[src], link:not([href^=data:])")).isEmpty();
    Locale before = Locale.getDefault();
    try {
      Locale.setDefault(Locale.forLanguageTag("ar-EG"));
      assertThat(HtmlReport.render(Reports.of(results))).isEqualTo(page);
    } finally {
      Locale.setDefault(before);
    }
  }

  private static Document html(Results results) {
    return Reports.html(results);
  }

  private static List<String> rows(Document report, String column) {
    Element table = report.selectFirst("table:has(thead th:matchesOwn(^" + column + "$))");
    return table.select("tr").eachText();
  }

  private static List<String> chartLabels(Document report) throws IOException {
    return Json.MAPPER
        .readTree(report.selectFirst("[data-view^=study] .chart script").data())
        .findValuesAsText("label");
  }
}

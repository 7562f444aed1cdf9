package dev.kvbench.report;

import static dev.kvbench.result.SampleRuns.cell;
import static dev.kvbench.result.SampleRuns.read;
import static dev.kvbench.result.SampleRuns.run;
import static dev.kvbench.result.SampleRuns.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.result.CellResult;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.Results;
import dev.kvbench.result.ResultsCsv;
import dev.kvbench.result.SampleRuns;
import dev.kvbench.result.StudyFacts;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Operation;
import dev.kvbench.text.Json;
import java.io.IOException;
import java.net.URLDecoder;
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
    assertThat(smoketest.select(".warning").text()).contains("This is a smoketest");
    assertThat(smoketest.select("[data-heat]")).isEmpty();
    assertThat(chartLabels(smoketest)).containsExactly("slow", "fast");
    assertThat(smoketest.text()).doesNotContain("faster than");

    Document benchmark =
        html(run(Mode.BENCHMARK, 3, read("slow", 900, 910, 890), read("fast", 100, 99, 101)));
    assertThat(benchmark.text()).doesNotContainIgnoringCase("smoketest");
    assertThat(benchmark.select(".warning")).isEmpty();
    assertThat(chartLabels(benchmark)).containsExactly("fast", "slow");
    assertThat(rows(benchmark, "Verdict"))
        .contains("readKey slow 900 ns 875 ns to 925 ns 9.00× 8.54× to 9.48× slower");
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
    assertThat(rows(report, "Settle")).contains("defers 100 ns 900 ns 500");
  }

  @Test
  void namesTheLibrariesAndTheMachine() throws IOException {
    Document report = html(run(Mode.SMOKETEST, 1, read("a", 1)));
    assertThat(rows(report, "Library")).contains("a group:artifact 9.9 Engine 1.0");
    assertThat(rows(report, "Property"))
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
    assertThat(report.select(".warning").text()).contains("stopped early");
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
    assertThat(report.select("b").eachText()).noneMatch(text -> text.startsWith("x"));
    assertThat(report.select("[onload]")).isEmpty();
    assertThat(chartLabels(report)).containsExactly(hostile);
    assertThat(MarkdownReport.render(new Report(results)))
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
    Results base = run(Mode.SMOKETEST, 1, read("a", 1));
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
            List.of(new StudyFacts(title, title, title, false, List.of(), 0, title, "")),
            List.of(cell),
            List.of());

    Document page = html(results);
    assertThat(page.selectFirst(".study h2").ownText()).isEqualTo(title);
    assertThat(page.select("script")).hasSameSizeAs(html(base).select("script"));
    assertThat(page.select("b")).hasSameSizeAs(html(base).select("b"));
    assertThat(
            Json.MAPPER.readValue(
                Gzipped.unpack(page.getElementById("download-json").attr("data-gzip")),
                Results.class))
        .isEqualTo(results);
    assertThat(MarkdownReport.render(new Report(results)))
        .contains("\n## " + inMarkdown + " (" + inMarkdown + ")\n");
    assertThat(ResultsCsv.render(results)).contains("\n" + inCsv + ",a,readKey,");
  }

  @Test
  void theCsvDownloadIsTheCsvFile() throws IOException {
    Results results = run(Mode.SMOKETEST, 1, read("a", 1));
    String url = html(results).selectFirst("a[download=results.csv]").attr("href");
    assertThat(URLDecoder.decode(url.substring(url.indexOf(',') + 1), UTF_8))
        .isEqualTo(ResultsCsv.render(results));
  }

  @Test
  void thePageNeedsNoOtherFileAndIsTheSameInAnyLocale() throws IOException {
    Results results = run(Mode.BENCHMARK, 2, write("a", 1234.5, 1, 1_234_567), read("a", 1, 2));
    String page = HtmlReport.render(new Report(results));
    assertThat(Jsoup.parse(page).select("[src], link:not([href^=data:])")).isEmpty();
    Locale before = Locale.getDefault();
    try {
      Locale.setDefault(Locale.forLanguageTag("ar-EG"));
      assertThat(HtmlReport.render(new Report(results))).isEqualTo(page);
    } finally {
      Locale.setDefault(before);
    }
  }

  private static Document html(Results results) throws IOException {
    return Jsoup.parse(HtmlReport.render(new Report(results)));
  }

  private static List<String> rows(Document report, String column) {
    Element table = report.selectFirst("table:has(thead th:matchesOwn(^" + column + "$))");
    return table.select("tr").eachText();
  }

  private static List<String> chartLabels(Document report) throws IOException {
    return Json.MAPPER
        .readTree(report.selectFirst(".chart").attr("data-chart"))
        .findValuesAsText("label");
  }
}

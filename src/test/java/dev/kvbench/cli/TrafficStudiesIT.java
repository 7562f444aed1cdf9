package dev.kvbench.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kvbench.model.Capability;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.report.Browser;
import dev.kvbench.spec.Mode;
import dev.kvbench.stats.Groups;
import dev.kvbench.store.Providers;
import dev.kvbench.study.Cells;
import dev.kvbench.study.Studies;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One smoketest of the studies of traffic, on one binding of each engine. */
@Tag("slow")
class TrafficStudiesIT {
  private static final List<String> STUDIES =
      Studies.NAMES.stream()
          .filter(
              name ->
                  !Mode.STUDIES_OF_A_SMOKETEST.contains(name)
                      && !name.matches("recovery|power-cut"))
          .toList();

  private static final List<String> STORES =
      Groups.of(Cells.BUILT_IN, StoreFacts::family).stream()
          .map(bindings -> bindings.get(0).id())
          .toList();

  private static List<Map<String, String>> rows;
  private static Path report;

  @BeforeAll
  static void smoketest(@TempDir Path folder) throws Exception {
    assumeTrue(System.getProperty("os.name").equals("Linux"), "the costs come from /proc");
    Shell shell = new Shell(folder);
    shell
        .runWithSystemd(
            "echo no bus here; exit 1",
            shell.jar(
                "run --out out --study " + String.join(",", STUDIES),
                "--store",
                String.join(",", STORES)))
        .assertSuccess();
    rows = shell.csv("out/results.csv");
    report = folder.resolve("out/index.html");
    shell.run(shell.jar("report out --out again")).assertSuccess();
    assertThat(folder.resolve("again/index.html")).hasSameBinaryContentAs(report);
  }

  @Test
  void everyStudyRunsOnEveryStoreThatCan() {
    assertThat(
            values(
                row -> row.get("status").equals("ok") && row.get("store").equals("rocksdb"),
                "study"))
        .hasSize(STUDIES.size() - 1)
        .doesNotContain("memory-pressure");
    assertThat(
            values(
                row -> row.get("status").equals("ok") && row.get("study").equals("live"), "store"))
        .hasSameSizeAs(STORES);
    assertThat(
            values(
                row ->
                    !row.get("status").equals("ok")
                        && !row.get("study").equals("memory-pressure")
                        && !row.get("options").matches(".*(compression=true|cache=cold).*"),
                "store"))
        .contains("chronicle")
        .noneMatch(
            id ->
                Providers.find(id)
                    .facts()
                    .capabilities()
                    .containsAll(EnumSet.range(Capability.ORDERED, Capability.COMPACT)));
  }

  @Test
  void withoutACapMemoryPressureIsUnsupportedWithTheReason() throws IOException {
    assertThat(values(row -> row.get("study").equals("memory-pressure"), "status"))
        .containsExactly("unsupported");
    assertThat(Jsoup.parse(report).select("#study-memory-pressure").text())
        .contains("no bus here", "--cgroup");
  }

  @Test
  void everyCellHasItsTrueCost() {
    List<Map<String, String>> whole =
        rows.stream()
            .filter(
                row ->
                    row.get("status").equals("ok")
                        && !row.get("options").matches(".*\\b(at|part|undisturbed)=.*"))
            .toList();
    assertThat(
            Groups.of(
                whole,
                row ->
                    Stream.of("study", "store", "operation", "threads", "options")
                        .map(row::get)
                        .toList()))
        .hasSizeGreaterThan(350)
        .allSatisfy(
            cell ->
                assertThat(cell)
                    .extracting(row -> row.get("metric"))
                    .contains(
                        "time",
                        "cpu",
                        "allocated",
                        "rss",
                        "rssAnon",
                        "rssFile",
                        "cached",
                        "files"));
  }

  @Test
  void liveKeepsItsPartsApartAndHasASeries() {
    assertThat(
            values(
                row -> row.get("study").equals("live") && row.get("store").equals("lmdb-bb"),
                "options"))
        .contains("", "part=hit", "part=miss", "part=write", "part=commit", "at=0.02", "at=0.1");
  }

  @Test
  void theReportDrawsEveryChartAndJudgesNoSpeed() throws IOException {
    try (Browser browser = new Browser(Browser.Kind.CHROMIUM)) {
      browser.open(report, "");
      List<String> charts = new ArrayList<>();
      for (String page :
          Browser.pagesOf(report).stream()
              .filter(id -> id.matches("study-(?!memory-pressure).*"))
              .toList()) {
        browser.go(page);
        charts.addAll(browser.texts(".chart"));
        assertThat(browser.texts(".claim")).noneMatch(text -> text.contains("faste"));
      }
      assertThat(charts).hasSizeGreaterThan(80).allMatch(labels -> labels.contains("RocksDB"));
      browser.go("study-live?hide=rocksdb");
      assertThat(browser.texts(".chart"))
          .hasSize(9)
          .noneMatch(labels -> labels.contains("RocksDB"));
    }
  }

  private static List<String> values(Predicate<Map<String, String>> test, String column) {
    return rows.stream().filter(test).map(row -> row.get(column)).distinct().toList();
  }

  @Test
  void openingAndReadsFromStorageAreMeasured() {
    assertThat(
            values(
                row ->
                    row.get("study").equals("opening")
                        && row.get("metric").matches("open|firstRead"),
                "store"))
        .hasSameSizeAs(STORES);
    assertThat(values(row -> row.get("study").equals("beyond-memory"), "metric"))
        .contains("cachedShare", "majorFaults", "bytesRead");
  }
}

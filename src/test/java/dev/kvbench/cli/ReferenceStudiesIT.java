package dev.kvbench.cli;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kvbench.model.Capability;
import dev.kvbench.report.Browser;
import dev.kvbench.study.Cells;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** One smoketest of the six default studies, and what it must show. */
@Tag("slow")
class ReferenceStudiesIT {
  /** The stores whose cells are counted, so that a new store changes no number here. */
  private static final String COUNTED =
      "lmdb-(bb|agrona|jni|lwjgl)|leveldb|rocksdb|mapdb|mvstore|xodus|chronicle|sqlite";

  private static List<Map<String, String>> rows;
  private static Path report;

  @BeforeAll
  static void smoketest(@TempDir Path folder) throws Exception {
    Shell shell = new Shell(folder);
    shell.run(shell.jar("run --out out")).assertSuccess();
    rows =
        shell.csv("out/results.csv").stream()
            .filter(row -> row.get("store").matches(COUNTED))
            .toList();
    report = folder.resolve("out/index.html");
  }

  @Test
  void everyStudyHasItsCells() {
    assertThat(
            rows.stream()
                .filter(
                    row ->
                        row.get("metric")
                            .equals(row.get("study").equals("page-alignment") ? "disk" : "time"))
                .collect(groupingBy(row -> row.get("study"), Collectors.counting())))
        .containsOnly(
            entry("lmdb-options", 42L),
            entry("page-alignment", 80L),
            entry("batch-size", 12L),
            entry("small-values", 372L),
            entry("medium-values", 159L),
            entry("large-values", 92L));
    assertThat(rows)
        .filteredOn(row -> row.get("study").equals("page-alignment"))
        .noneMatch(row -> row.get("metric").equals("time"));
    assertThat(rows).filteredOn(row -> row.get("metric").equals("cpu")).hasSize(757);
  }

  @Test
  void pageAlignmentShowsEachLmdbReleasesOwnSteps() throws IOException {
    assumeTrue(System.getProperty("os.arch").equals("amd64"), "needs 4 KB pages");
    List<String> findings = Jsoup.parse(report).select("#study-page-alignment dd").eachText();
    assertThat(findings.stream().map(text -> text.replaceAll(" \\(.*?\\)", "")))
        .containsSubsequence(
            "One byte more grew the disk per entry at 2,027 B, 4,081 B, 8,177 B and 16,369 B.",
            "One byte more grew the disk per entry at 2,023 B, 4,073 B, 8,169 B and 16,361 B.",
            "No step: one byte more never cost 5% more disk.",
            "No step: one byte more never cost 5% more disk.",
            "No step: one byte more never cost 5% more disk.");
    assertThat(Jsoup.parse(report).select("#study-medium-values").text())
        .contains("2,026 B lies just past a page step of LMDB JGL");
  }

  @Test
  void theReportDrawsEveryChartOfflineAndAnswersToItsControls() {
    try (Browser browser = new Browser()) {
      browser.open(report.toUri().toString());
      assertThat(browser.texts(".chart")).hasSizeGreaterThanOrEqualTo(88);
      assertThat(browser.texts(".chart svg"))
          .hasSameSizeAs(browser.texts(".chart"))
          .allMatch(labels -> labels.matches(".*\\d(×| [nµm]s).*"));
      assertThat(browser.texts(".answer, .board td.mix"))
          .noneMatch(text -> text.contains("rank ") || text.contains("Best"));

      assertThat(browser.texts(".chart text")).contains("RocksDB");
      browser.click("input[value=rocksdb]");
      assertThat(browser.texts(".chart text")).contains("LevelDB").doesNotContain("RocksDB");

      assertThat(browser.texts(".board td.mix"))
          .filteredOn("unranked"::equals)
          .hasSize(
              (int)
                  Cells.BUILT_IN.stream().filter(store -> !store.has(Capability.REVERSE)).count());
      browser.find("input[name=scans]").sendKeys(Keys.HOME);
      assertThat(browser.texts(".board td.mix"))
          .hasSameSizeAs(Cells.BUILT_IN)
          .doesNotContain("unranked");
      assertThat(browser.url()).contains("hide=rocksdb", "scans=0");
    }
  }
}

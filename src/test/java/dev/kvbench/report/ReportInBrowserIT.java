package dev.kvbench.report;

import static dev.kvbench.result.SampleRuns.cell;
import static dev.kvbench.result.SampleRuns.read;
import static dev.kvbench.result.SampleRuns.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kvbench.Fixtures;
import dev.kvbench.imports.JmhFiles;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.SampleRuns;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.KeyType;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Order;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.chrome.ChromeDriver;

/**
 * The page's behaviour in each browser, on the reference run and on figures that can be worked out
 * by hand.
 */
@Tag("slow")
@ParameterizedClass
@EnumSource(Browser.Kind.class)
class ReportInBrowserIT {
  private static final String RANKED = ".ranking .rows tbody th";
  private static final String IN_TABLE = ".ranking .table tbody a";
  private static final String ANSWER = ".answer .claim";
  private static final String HOSTILE = "</noscript><img src=x onerror=alert(1)>";

  @TempDir static Path folder;
  private static Path small;
  private static Path reference;
  private static Browser browser;

  @Parameter Browser.Kind kind;

  @BeforeAll
  static void writeReports() throws IOException {
    Function<String, Cell> large =
        store ->
            Cell.bulk(
                "study",
                store,
                Operation.READ_KEY,
                new DataShape(1_000, KeyType.STRING, 4_000, Order.SEQUENTIAL),
                Map.of());
    small =
        ReportFiles.write(
            SampleRuns.run(
                Mode.BENCHMARK,
                2,
                read("reader", 100, 100),
                read(cell("reader", Operation.READ_SEQ), 10, 10),
                write("reader", 3_000, 1_000, 200_000),
                read("writer", 800, 800),
                read(cell("writer", Operation.READ_SEQ), 20, 20),
                write("writer", 500, 500, 800_000),
                read("hash", 200, 200),
                SampleRuns.rounds(
                    cell("hash", Operation.READ_SEQ), Stream.of(new Outcome.Unsupported(HOSTILE))),
                write("hash", 1_500, 1_500, 200_000),
                read(large.apply("reader"), 50, 50),
                read(large.apply("writer"), 5, 5)),
            folder);
    reference = ReportFiles.rewrite(Fixtures.LARGE_RUN, folder.resolve("reference"));
  }

  @BeforeParameterizedClassInvocation
  static void start(Browser.Kind kind) {
    browser = null;
    browser = new Browser(kind);
  }

  @AfterParameterizedClassInvocation
  static void stop() {
    if (browser != null) {
      browser.close();
    }
  }

  @BeforeEach
  void useAWideWindow() {
    browser.resize(1280, 800);
  }

  @Test
  void aPresetRanksTheStoresALinkRestoresItAndBackUndoesIt() {
    browser.open(small, "");
    assertThat(browser.texts(RANKED)).containsExactly("reader", "hash", "writer");

    browser.type("[data-preset=log]", Keys.ENTER);
    assertThat(browser.texts(ANSWER))
        .containsExactly(
            "For a write-heavy log, use writer: it took 980 ns an operation, 2.78× faster than hash.");
    browser.click("[data-preset=scans]");
    assertThat(browser.texts(".ranking .rows .absent")).containsExactly("not ranked: " + HOSTILE);
    browser.back();
    assertThat(browser.texts("[aria-pressed=true]")).containsExactly("Write-heavy log");

    browser.open(small, browser.address());
    assertThat(browser.texts(RANKED)).containsExactly("writer", "hash", "reader");
  }

  @Test
  void ownWeightsAddTimesAndTheSentenceNamesThem() {
    browser.open(small, "overview?preset=own&lookups=100");
    browser.type("[name=writes]", Keys.END);
    browser.open(small, browser.address());

    assertThat(browser.texts(ANSWER))
        .containsExactly(
            "For your mix of 50% lookups and 50% writes, writer had the lowest time at 900 ns, and hash took 1.78× as long.");
    assertThat(browser.texts(".ranking .rows td.n"))
        .containsExactly("900 ns", "1.60 µs", "2.05 µs");
  }

  @Test
  void aDataSetThatLacksTheChoiceSaysSoAndABadAddressIsHarmless() {
    browser.open(small, "overview?preset=log");
    browser.click(".part option[value='overview/2']");
    assertThat(browser.texts(ANSWER))
        .containsExactly(
            "For lookups, use writer: it took 5.00 ns an operation, 10.0× faster than reader.");
    assertThat(browser.texts(".answer .caution").get(0))
        .startsWith(
            "This data set lacks a figure that your choice needs, so it is ranked for lookups.");

    browser.open(small, "%zz?preset=own&lookups=-3&chart=%22]&scale=x&hide=nobody&open=__proto__");
    assertThat(browser.texts(RANKED)).containsExactly("reader", "hash", "writer");
  }

  @Test
  void hidingAStoreChangesTheSentenceTheChartsAndTheTablesOfEveryPageAndMovesNothing() {
    browser.open(small, "");
    double top = browser.number("document.querySelector('h1').getBoundingClientRect().top");
    browser.type("#toolbar summary", Keys.ENTER);
    browser.type("[name=store][value=reader]", Keys.SPACE, Keys.TAB);
    assertThat(browser.number("document.querySelector('h1').getBoundingClientRect().top"))
        .isEqualTo(top);
    assertThat(browser.texts(ANSWER))
        .containsExactly(
            "For a read-heavy cache, use hash: it took 340 ns, 2.38× faster than writer.");
    assertThat(browser.texts(".ranking .table tbody td"))
        .containsExactly("1.00×", "–", "3.00×", "1.00×", "4.00×", "1.00×", "1.00×", "4.00×");

    browser.click("[data-only=writer]");
    browser.click("nav a[href^='#disk']");
    assertThat(browser.texts("main tbody th")).containsOnly("Flat Array", "writer");

    browser.click("#toolbar summary");
    browser.click("[data-show=none]");
    assertThat(browser.texts("main tbody th")).containsOnly("Flat Array");
    browser.click("[data-show=all]");
    assertThat(browser.texts("main tbody th")).contains("reader", "writer", "hash");
  }

  @Test
  void theAxisOfEveryChartCanBeChanged() {
    browser.open(small, "study-study");
    assertThat(browser.texts(".rows td.n, .rows tfoot span"))
        .contains("800 ns")
        .doesNotContain("0");

    browser.click("#toolbar summary");

    browser.click("option[value=linear]");
    assertThat(browser.texts(".rows td.n, .rows tfoot span")).contains("800 ns", "0");
  }

  @Test
  void twoStoresAreJudgedSideBySideAndTheSentenceCountsItsTable() {
    browser.open(small, "side-by-side?one=writer&other=hash");

    assertThat(browser.texts(".pairs tbody td:last-child"))
        .containsExactly("writer won", "hash won", "hash won", HOSTILE);
    assertThat(browser.texts(ANSWER))
        .containsExactly(
            "Of 3 comparisons, writer won 1 and hash won 2; 0 showed no clear difference.");
    assertThat(browser.texts(".rows td.n")).containsExactly("3.00×", "4.00×", "4.00×");

    browser.click(".pairs tbody tr:nth-child(3) a");
    assertThat(browser.texts(".linked figcaption b")).containsExactly("lookup (readKey)");
  }

  @Test
  void toPickTheStoreOfTheOtherSideSwapsThem() {
    browser.open(small, "side-by-side?one=writer&other=hash");
    browser.click("[name=one] option[value=hash]");

    assertThat(browser.texts(".facts thead th")).containsExactly("Beside speed", "hash", "writer");
    assertThat(browser.texts(".facts tbody th")).contains("Synced commits");
  }

  @Test
  void aRequirementLeavesStoresOutAndAnAnswerThatStillHoldsKeepsItsCaution() {
    browser.open(reference, "overview?preset=scans");
    List<String> answer = browser.texts(".answer p");
    browser.type(".ranking [name=ordered]", Keys.SPACE);

    assertThat(browser.texts(".answer p")).isEqualTo(answer);
    assertThat(browser.texts(".rows .absent")).contains("left out: no ordered scans");
    browser.click("nav a[href^='#disk']");
    assertThat(browser.texts("main tbody th")).contains("RocksDB").doesNotContain("Chronicle Map");
  }

  @Test
  void backKeepsATableOpen() {
    browser.open(small, "study-study");
    browser.click(".evidence summary");
    browser.click("nav a[href^='#disk']");
    browser.back();

    assertThat(browser.texts(".evidence[open] > summary")).hasSize(1);
  }

  @Test
  void storesHaveColoursOfTheirOwnAndNoAxisLabelsCollideOnAPhone() {
    browser.resize(390, 844);
    browser.open(reference, "study-live");

    assertThat(
            browser.number(
                "(rows => rows.length - new Set(rows.map((row) => row.style.cssText)).size)([...document.querySelector('.rows').tBodies[0].rows])"))
        .isZero();
    assertThat(
            browser.number(
                "[...document.querySelectorAll('.rows tfoot span + span')].filter((label) => label.getBoundingClientRect().left < label.previousSibling.getBoundingClientRect().right).length"))
        .isZero();
  }

  @Test
  void aDownloadIsTheFile() throws IOException {
    browser.open(small, "method");
    browser.run(
        "HTMLAnchorElement.prototype.click = function () { window.saved = fetch(this.href).then((file) => file.text()); }");
    browser.click("[data-download='results.csv']");

    assertThat(
            browser.run(
                "return new Promise((done) => { const poll = () => window.saved ? done(saved) : setTimeout(poll, 10); poll(); })"))
        .isEqualTo(Files.readString(folder.resolve("results.csv")));
  }

  @Test
  void anImportWrapsLongLabelsAndDrawsNoCapForABoundBelowZero() throws IOException {
    String row = "\"a.b.Sum.%s\",\"avgt\",1,3,%s,%s,\"ns/op\"\n";
    Path file =
        Files.writeString(
            folder.resolve("theirs.csv"),
            "Benchmark,Mode,Threads,Samples,Score,Score Error (99.9%),Unit\n"
                + row.formatted("noisy" + "Long".repeat(30), 100, 150)
                + row.formatted("steady" + "Long".repeat(30), 200, 1));
    browser.resize(390, 844);
    browser.open(ReportFiles.report(List.of(file), JmhFiles.KNOWN, folder.resolve("imported")), "");

    assertThat(browser.texts(".rows tr:has(.interval.open-left) th"))
        .singleElement()
        .asString()
        .startsWith("noisy");
    assertThat(
            browser.number(
                "[...document.querySelectorAll('.rows th')].filter((label) => label.scrollWidth > label.clientWidth || label.scrollHeight > label.clientHeight + 1).length"))
        .isZero();
    assertThat(overflow()).isZero();
  }

  @Test
  void theFirstScreenOfTheReferenceHasTheAnswerAndItsChartAndTheOverviewIsShort() {
    browser.open(reference, "");
    assertThat(browser.number("document.documentElement.scrollHeight"))
        .isLessThanOrEqualTo(4 * 800);
    assertThat(browser.number("document.body.innerText.split(/\\s+/).length"))
        .isBetween(200.0, 600.0);
    assertThat(browser.number("document.querySelector('.chart').getBoundingClientRect().bottom"))
        .isLessThan(800);

    browser.resize(390, 844);
    browser.settle();
    assertThat(
            browser.number(
                "document.querySelector('.chart tbody tr:nth-child(10)').getBoundingClientRect().bottom"))
        .isLessThan(844);
  }

  @Test
  void bindingsFoldUnderTheirEngineAndTheFilterLeavesOutEveryStoreThatLostWrites() {
    browser.open(reference, "");
    assertThat(browser.texts(RANKED))
        .filteredOn(name -> name.startsWith("LMDB"))
        .singleElement()
        .asString()
        .matches("LMDB \\(.+\\) best of 4");
    browser.type(".rows .fold", Keys.ENTER);
    assertThat(browser.texts(RANKED)).filteredOn(name -> name.startsWith("LMDB")).hasSize(4);
    assertThat(browser.texts(".fold:focus")).hasSize(1);

    browser.type("[name=lossless]", Keys.SPACE);
    assertThat(browser.texts(IN_TABLE)).contains("LevelDB").doesNotContain("MVStore", "RocksDB");
    assertThat(browser.texts(".rows .absent"))
        .contains("left out: with synced commits it lost 1,100 acknowledged writes");
  }

  @Test
  void aChartHasALinkAndShowsItsValuesByKeyboard() {
    browser.open(reference, "study-live");
    browser.type("[data-title='miss latency'] .chart-link", Keys.ENTER);
    browser.open(reference, browser.address());
    assertThat(browser.texts(".linked figcaption b")).containsExactly("miss latency");
    assertThat(browser.number("document.querySelector('.linked').getBoundingClientRect().top"))
        .isBetween(0.0, 100.0);

    browser.type(".linked .chart-link", Keys.TAB, Keys.ARROW_RIGHT, Keys.ARROW_RIGHT);
    assertThat(browser.texts(".tooltip"))
        .singleElement()
        .asString()
        .startsWith("p90")
        .contains("RocksDB: ");
  }

  @Test
  void noPageOfTheReferenceScrollsSidewaysOnAPhone() throws IOException {
    browser.resize(390, 844);
    browser.open(reference, "");
    // The pages of the stores differ only in their text, and that of RocksDB has the most.
    for (String page :
        Browser.pagesOf(reference).stream()
            .filter(id -> !id.startsWith("store-") || id.equals("store-rocksdb"))
            .toList()) {
      browser.go(page);
      browser.run(
          "document.querySelectorAll('main details').forEach((folded) => { folded.open = true; })");
      browser.settle();
      assertThat(browser.texts("article[data-page='" + page + "'] h1")).hasSize(1);
      assertThat(overflow()).as(page).isZero();
    }
  }

  @Test
  void noKindOfPageHasASeriousAccessibilityFault() {
    browser.open(reference, "");
    assertThat(browser.run("return getComputedStyle(document.body).backgroundColor"))
        .isEqualTo(kind == Browser.Kind.FIREFOX ? "rgb(20, 24, 31)" : "rgb(255, 255, 255)");
    for (String page :
        List.of(
            "overview?preset=own&lookups=1&lossless=on",
            "study-live",
            "study-recovery",
            "disk",
            "studies",
            "stores",
            "store-mvstore",
            "side-by-side?one=lmdb-jni",
            "method")) {
      browser.go(page);
      assertThat(browser.accessibilityFaults()).as(page).isEmpty();
    }
  }

  @Test
  void answersAndTablesAreThereWithoutJavaScript() {
    assumeTrue(kind == Browser.Kind.CHROMIUM, "only Chromium can turn scripts off while it runs");
    ChromeDriver driver = (ChromeDriver) browser.driver();
    driver.executeCdpCommand("Emulation.setScriptExecutionDisabled", Map.of("value", true));
    try {
      driver.get("about:blank");
      driver.get(small.toUri().toString());
      assertThat(driver.findElement(By.tagName("main")).getText())
          .contains(
              "For a write-heavy log, use writer", "8.00×", "Flat Array", "How was this measured?")
          .doesNotContain("Your own mix");
    } finally {
      driver.executeCdpCommand("Emulation.setScriptExecutionDisabled", Map.of("value", false));
    }
  }

  /** By how many pixels the page, or a table in it, is wider than its room. */
  private static double overflow() {
    return browser.number(
        "Math.max(0, ...[document.documentElement, ...document.querySelectorAll('.table')].filter((box) => box.checkVisibility()).map((box) => box.scrollWidth - box.clientWidth - 1))");
  }
}

package dev.kvbench.report;

import static dev.kvbench.result.SampleRuns.cell;
import static dev.kvbench.result.SampleRuns.read;
import static dev.kvbench.result.SampleRuns.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.result.Outcome;
import dev.kvbench.result.Results;
import dev.kvbench.result.SampleRuns;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.KeyType;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Order;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

/** The page's behaviour, on figures chosen so that each ranking can be worked out by hand. */
class ReportInBrowserIT {
  private static final String STORES = ".board tbody th";
  private static final String MIX = ".board td.mix";
  private static final String HOSTILE = "<img src=x onerror=alert(1)>";

  private String url;

  @BeforeEach
  void writeReport(@TempDir Path folder) throws IOException {
    Cell large =
        Cell.bulk(
            "study",
            "reader",
            Operation.READ_KEY,
            new DataShape(1_000, KeyType.STRING, 4_000, Order.SEQUENTIAL),
            Map.of());
    Results results =
        SampleRuns.run(
            Mode.BENCHMARK,
            2,
            // As ratios (reads, scans, writes, disk): reader 1, 1, 4, 1; writer 8, 2, 1, 4; hash 2,
            // none, 2, 1.
            read("reader", 100, 100),
            read(cell("reader", Operation.READ_SEQ), 10, 10),
            write("reader", 3_000, 1_000, 200_000),
            read("writer", 800, 800),
            read(cell("writer", Operation.READ_SEQ), 20, 20),
            write("writer", 500, 500, 800_000),
            read("hash", 200, 200),
            SampleRuns.rounds(
                cell("hash", Operation.READ_SEQ), Stream.of(new Outcome.Unsupported(HOSTILE))),
            write("hash", 1_000, 1_000, 200_000),
            read(large, 5, 6));
    url = ReportFiles.write(results, folder).toUri().toString();
  }

  @Test
  void weightsRankTheStoresAndTheUrlKeepsThem() {
    try (Browser browser = new Browser()) {
      browser.open(url);
      assertThat(browser.texts(STORES)).containsExactly("reader", "writer", "hash");
      assertThat(browser.texts(MIX)).containsExactly("1.00× rank 1", "2.00× rank 2", "unranked");

      for (String part : List.of("reads", "scans", "disk")) {
        browser.find("input[name=" + part + "]").sendKeys(Keys.HOME);
      }
      browser.open(browser.url());
      assertThat(browser.texts(STORES)).containsExactly("writer", "hash", "reader");
      assertThat(browser.texts(".answer"))
          .containsExactly("Best for this mix: writer. Then hash (2.00×) and reader (4.00×).");

      browser.find("input[name=writes]").sendKeys(Keys.HOME);
      assertThat(browser.texts(MIX)).containsOnly("unranked");
      browser.find("input[name=disk]").sendKeys(Keys.END);
      assertThat(browser.texts(".answer"))
          .containsExactly("Any of reader and hash may be best for this mix. Then writer (4.00×).");
    }
  }

  @Test
  void columnsSortBothWaysWithMissingFiguresLast() {
    try (Browser browser = new Browser()) {
      browser.open(url);
      browser.click("[data-column=write] button");
      assertThat(browser.texts(STORES)).containsExactly("writer", "hash", "reader");
      browser.click("[data-column=readSeq] button");
      browser.click("[data-column=readSeq] button");
      assertThat(browser.texts(STORES)).containsExactly("writer", "reader", "hash");
    }
  }

  @Test
  void choosingDataMovesToTheNearestThatWasMeasuredAndABadUrlIsHarmless() {
    try (Browser browser = new Browser()) {
      browser.open(url + "?size=7&reads=-3&sort=%22]&scale=x&hide=nobody");
      assertThat(browser.texts(MIX)).containsExactly("1.00× rank 1", "2.00× rank 2", "unranked");
      browser.click("select[name=size] option[value='4000']");
      assertThat(browser.texts(".board caption"))
          .containsExactly("string keys, sequential order, 1,000 x 4,000 B");
      assertThat(browser.url()).contains("size=4000", "keys=string", "order=sequential");
      assertThat(browser.texts(MIX)).containsExactly("1.00× rank 1");
    }
  }

  @Test
  void theToolbarChangesEveryChart() {
    try (Browser browser = new Browser()) {
      browser.open(url);
      assertThat(browser.texts(".chart text"))
          .contains("writer", "800 ns", "unsupported")
          .doesNotContain("0");
      browser.click("option[value=pass]");
      browser.click("option[value=linear]");
      assertThat(browser.texts(".chart text")).contains("800 µs", "0");
      browser.click("input[value=writer]");
      browser.open(browser.url());
      assertThat(browser.texts(".chart text"))
          .contains("reader", "100 µs", "0")
          .doesNotContain("writer");
    }
  }

  @Test
  void hoveringShowsExactValuesAndCausesAsText() {
    try (Browser browser = new Browser()) {
      browser.open(url);
      assertThat(hover(browser, 1, 0)).contains("hash", "200.0 ns per entry", "200 µs per pass");
      assertThat(hover(browser, 2, 14)).contains(HOSTILE);
    }
  }

  @Test
  void tablesAndFindingsAreThereWithoutJavaScript() {
    try (Browser browser = new Browser()) {
      browser
          .driver()
          .executeCdpCommand("Emulation.setScriptExecutionDisabled", Map.of("value", true));
      browser.driver().get(url);
      assertThat(browser.find("main").getText())
          .contains("8.00×", "Flat Array", "Against the flat array")
          .doesNotContain("Your weights");
    }
  }

  @Test
  void theJsonDownloadIsTheResults() {
    try (Browser browser = new Browser()) {
      browser.open(url);
      Object stores =
          browser
              .driver()
              .executeAsyncScript(
                  """
        const link = document.getElementById("download-json");
        const read = () => link.href
          ? fetch(link.href).then((file) => file.json()).then((run) => arguments[0](run.stores.map((store) => store.id).join()))
          : setTimeout(read, 20);
        read();
        """);
      assertThat(stores).isEqualTo("reader,writer,hash");
    }
  }

  private static String hover(Browser browser, int chart, int belowCentre) {
    var element = browser.driver().findElements(By.className("chart")).get(chart);
    browser.driver().executeScript("arguments[0].scrollIntoView({block: 'center'})", element);
    new Actions(browser.driver()).moveToElement(element, 0, belowCentre - 9).perform();
    browser.driver().manage().timeouts().implicitlyWait(Duration.ofSeconds(30));
    return element.findElement(By.className("tooltip")).getDomProperty("textContent");
  }
}

package dev.kvbench.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.base.Splitter;
import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.chromium.ChromiumNetworkConditions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium with its network off. Closing it fails the test if the page logged a fault. */
public final class Browser implements AutoCloseable {
  private final ChromeDriver driver;

  /** Skips the test where there is no browser, unless {@code CI} is set. */
  public Browser() {
    Optional<File> chromedriver = onPath("chromedriver");
    if (chromedriver.isEmpty() && System.getenv("CI") == null) {
      System.err.println(
          "NOTICE: skipping a browser test; install Chromium and chromedriver to run it.");
      assumeTrue(false, "needs chromedriver");
    }
    ChromeOptions options =
        new ChromeOptions()
            .addArguments(
                "--headless",
                "--window-size=1400,900",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    // Where both are installed, as on GitHub's runners, chromedriver is Chrome's, and Chromium may
    // be a snap.
    onPath("google-chrome").ifPresent(options::setBinary);
    options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, Level.WARNING.getName()));
    // Naming the driver keeps Selenium from downloading one.
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder()
                .usingDriverExecutable(chromedriver.orElseThrow())
                .build(),
            options);
    ChromiumNetworkConditions offline = new ChromiumNetworkConditions();
    offline.setOffline(true);
    driver.setNetworkConditions(offline);
  }

  public void open(String url) {
    driver.get(url);
    awaitCharts();
  }

  public String url() {
    return driver.getCurrentUrl();
  }

  public void click(String selector) {
    find(selector).click();
    awaitCharts();
  }

  public WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  /** The text of every visible match. */
  public List<String> texts(String selector) {
    List<?> texts =
        (List<?>)
            driver.executeScript(
                "return [...document.querySelectorAll(arguments[0])].filter(e => e.getClientRects().length).map(e => e.textContent.trim())",
                selector);
    return texts.stream().map(Object::toString).toList();
  }

  public ChromeDriver driver() {
    return driver;
  }

  @Override
  public void close() {
    try {
      assertThat(driver.manage().logs().get(LogType.BROWSER).getAll())
          .extracting(LogEntry::getMessage)
          .isEmpty();
    } finally {
      driver.quit();
    }
  }

  private void awaitCharts() {
    driver.executeAsyncScript(
        "const done = arguments[0]; (function poll() { document.querySelector('[aria-busy=true]') ? setTimeout(poll, 20) : done(); })();");
  }

  private static Optional<File> onPath(String program) {
    return Splitter.on(File.pathSeparator)
        .splitToStream(System.getenv("PATH"))
        .map(folder -> new File(folder, program))
        .filter(File::canExecute)
        .findFirst();
  }
}

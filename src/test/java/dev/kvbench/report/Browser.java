package dev.kvbench.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.base.Splitter;
import dev.kvbench.model.Resources;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jsoup.Jsoup;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.bidi.browsingcontext.BrowsingContext;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.firefox.FirefoxDriver;
import org.openqa.selenium.firefox.FirefoxOptions;
import org.openqa.selenium.firefox.GeckoDriverService;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.remote.RemoteWebDriver;

/** A headless browser with its network off. Closing it fails the test if a page's script failed. */
public final class Browser implements AutoCloseable {
  /** Firefox asks for the dark scheme, so the two browsers cover both schemes. */
  public enum Kind {
    CHROMIUM,
    FIREFOX
  }

  private final RemoteWebDriver driver;
  private final List<String> errors = new CopyOnWriteArrayList<>();

  /** Skips the test where there is no such browser, unless {@code CI} is set. */
  public Browser(Kind kind) {
    String program = kind == Kind.CHROMIUM ? "chromedriver" : "geckodriver";
    Optional<File> found = onPath(program);
    if (found.isEmpty() && System.getenv("CI") == null) {
      System.err.println(
          "NOTICE: skipping a browser test; install " + program + " and its browser to run it.");
      assumeTrue(false, "needs " + program);
    }
    // Naming the driver keeps Selenium from downloading one.
    driver = kind == Kind.CHROMIUM ? chromium(found.orElseThrow()) : firefox(found.orElseThrow());
    driver.script().addJavaScriptErrorHandler(error -> errors.add(error.getText()));
    resize(1280, 800);
  }

  private static ChromeDriver chromium(File program) {
    ChromeOptions options =
        new ChromeOptions()
            .enableBiDi()
            .addArguments(
                "--headless",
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
    return new ChromeDriver(
        new ChromeDriverService.Builder().usingDriverExecutable(program).build(), options);
  }

  private static FirefoxDriver firefox(File program) {
    FirefoxOptions options =
        new FirefoxOptions()
            .enableBiDi()
            .addArguments("-headless")
            .addPreference("network.dns.disabled", true)
            .addPreference("layout.css.prefers-color-scheme.content-override", 0);
    onPath("firefox-esr").ifPresent(binary -> options.setBinary(binary.toPath()));
    return new FirefoxDriver(
        new GeckoDriverService.Builder().usingDriverExecutable(program).build(), options);
  }

  void resize(int width, int height) {
    new BrowsingContext(driver, driver.getWindowHandle()).setViewport(width, height);
  }

  /** Loads the file anew, at an address such as {@code overview?hide=a}. */
  public void open(Path report, String address) {
    driver.get("about:blank");
    driver.get(report.toUri() + (address.isEmpty() ? "" : "#" + address));
    settle();
  }

  public void go(String address) {
    run("location.hash = arguments[0]", address);
    settle();
  }

  String address() {
    return (String) run("return location.hash.slice(1)");
  }

  /** The address of every page of a report. */
  public static List<String> pagesOf(Path report) throws IOException {
    return Jsoup.parse(report).select("main > [data-page]").eachAttr("data-page");
  }

  void back() {
    run("history.back()");
    settle();
  }

  void click(String selector) {
    find(selector).click();
    settle();
  }

  /** Gives an element the focus, and types. */
  void type(String selector, CharSequence... keys) {
    run("arguments[0].focus()", find(selector));
    new Actions(driver).sendKeys(keys).perform();
    settle();
  }

  /** The text of every visible match. */
  public List<String> texts(String selector) {
    return strings(
        run(
            "return [...document.querySelectorAll(arguments[0])].filter(e => e.checkVisibility()).map(e => e.textContent.trim())",
            selector));
  }

  /** What axe-core finds serious or critical on the open page. */
  List<String> accessibilityFaults() {
    if (!(Boolean) run("return 'axe' in window")) {
      run(
          "document.head.appendChild(document.createElement('script')).textContent = arguments[0]",
          Resources.text(Browser.class, "/axe.min.js"));
    }
    return strings(
        run(
            "return axe.run({ resultTypes: ['violations'] }).then(({ violations }) => violations.filter(one => ['serious', 'critical'].includes(one.impact)).map(one => one.id + ': ' + one.nodes[0].html))"));
  }

  Object run(String script, Object... arguments) {
    return driver.executeScript(script, arguments);
  }

  double number(String expression) {
    return ((Number) run("return " + expression)).doubleValue();
  }

  RemoteWebDriver driver() {
    return driver;
  }

  @Override
  public void close() {
    driver.quit();
    assertThat(errors).isEmpty();
  }

  private WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  /** Waits for the events of a change of address, and then for the charts. */
  void settle() {
    driver.executeAsyncScript(
        "const done = arguments[0]; const poll = () => document.querySelector('[aria-busy]') ? setTimeout(poll, 10) : done(); setTimeout(() => requestAnimationFrame(() => setTimeout(poll)), 30);");
  }

  private static List<String> strings(Object list) {
    return ((List<?>) list).stream().map(Object::toString).toList();
  }

  private static Optional<File> onPath(String program) {
    return Splitter.on(File.pathSeparator)
        .splitToStream(System.getenv("PATH"))
        .map(folder -> new File(folder, program))
        .filter(File::canExecute)
        .findFirst();
  }
}

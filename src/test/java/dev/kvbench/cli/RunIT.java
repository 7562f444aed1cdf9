package dev.kvbench.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.collect.Iterables;
import dev.kvbench.probe.Memory;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Floor;
import dev.kvbench.spec.Metric;
import dev.kvbench.study.Cells;
import dev.kvbench.text.Counts;
import dev.kvbench.text.Json;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The {@code run} command, through the jar. */
@Tag("slow")
class RunIT {
  private static final String ONE_SHAPE = "run --study small-values --keys bytes32 --order random";

  private Shell shell;

  @BeforeEach
  void enter(@TempDir Path folder) throws IOException {
    shell = new Shell(Files.createDirectory(folder.resolve("with space")));
  }

  @Test
  void aBenchmarkHasAJvmPerCellAndRoundAndGivesIntervals() throws Exception {
    shell
        .run(
            shell.jar(
                ONE_SHAPE
                    + " --mode benchmark --store LMDB-Agrona --operation readSeq --entries 2k --rounds 2 --out out"))
        .assertSuccess();
    Map<String, String> row =
        Iterables.getOnlyElement(
            shell.csv("out/results.csv").stream()
                .filter(each -> each.get("metric").equals("time"))
                .toList());
    assertThat(Double.parseDouble(row.get("value")))
        .isStrictlyBetween(Double.parseDouble(row.get("low")), Double.parseDouble(row.get("high")));
    Path logs = shell.folder().resolve("out/logs");
    assertThat(logs.toFile().list())
        .filteredOn(name -> name.endsWith(".log"))
        .hasSize(3)
        .contains("floor.log");
    assertThat(logs.resolve("small-values-lmdb-agrona-readSeq-bytes32-100-random.log"))
        .content()
        .contains("kvbench forked this JVM and warmed it up");
    assertThat(shell.results("out").cells().get(0).rounds(Metric.WARMUP).byRound().values())
        .hasSize(2)
        .allMatch(nanos -> nanos >= 500e6);
    assertThat(shell.results("out").run().floor())
        .extracting(Floor::operation)
        .isEqualTo(Floor.OPERATIONS);
    assertThat(Jsoup.parse(shell.folder().resolve("out/index.html")).text())
        .contains("on a store that does nothing, it was: write")
        .doesNotContainIgnoringCase("smoketest");
  }

  /** The set-up outlasts an iteration, which must still get its full time. */
  @Test
  void sampledLookupsAreScaledToAWholePass() throws Exception {
    int entries = 100_000;
    shell
        .run(
            shell.jar(
                ONE_SHAPE
                    + " --mode benchmark --store mapdb --operation readKey --rounds 1 --out out --entries "
                    + entries))
        .assertSuccess();
    CellResult lookups = shell.results("out").cells().get(0);
    double share = lookups.rounds(Metric.SAMPLED).estimate().value();
    double passMillis =
        Json.MAPPER
            .readTree(shell.folder().resolve("out/jmh.json").toFile())
            .at("/0/primaryMetric/score")
            .asDouble();
    double lookupNanos = lookups.totalTime().estimate().value();
    assertThat(passMillis).isCloseTo(entries * lookupNanos / 1e6, within(0.01));
    assumeTrue(share < 1, "a whole pass was timed");
    assertThat(share * passMillis).isGreaterThan(500);
  }

  @Test
  void twoRunsAtOnceBothFinishInFoldersOfTheirOwn() throws Exception {
    Shell.Running first =
        shell.start(new ProcessBuilder(shell.jar(ONE_SHAPE + " --store rocksdb,lmdb-lwjgl")));
    Shell.Running second =
        shell.start(new ProcessBuilder(shell.jar(ONE_SHAPE + " --store rocksdb,lmdb-lwjgl")));
    first.await().assertSuccess();
    second.await().assertSuccess();
    assertThat(shell.folder().resolve("results").toFile().listFiles())
        .hasSize(2)
        .allMatch(run -> new File(run, "index.html").isFile());
    assertThat(shell.temp()).isEmptyDirectory();
  }

  @Test
  void aStoppedRunLeavesNoWorkerAndNoScratch() throws Exception {
    Shell.Running run =
        shell.start(
            new ProcessBuilder(shell.jar("run --mode benchmark --store mvstore --entries 1k")));
    Optional<ProcessHandle> worker = Optional.empty();
    while (worker.isEmpty() && !run.process().waitFor(50, TimeUnit.MILLISECONDS)) {
      worker =
          run.process()
              .children()
              .filter(child -> child.info().command().orElse("").endsWith("java"))
              .findAny();
    }
    run.process().toHandle().destroy();
    Shell.Exit exit = run.await();
    assertThat(exit.code()).isEqualTo(143);
    assertThat(exit.err()).startsWith("kvbench: stopped").contains("--resume").hasLineCount(1);
    assertThat(worker.orElseThrow().isAlive()).isFalse();
    assertThat(shell.temp()).isEmptyDirectory();
  }

  @Test
  void aTerminalGetsABarAndCtrlCThereLeavesNoScratch() throws Exception {
    assumeTrue(System.getProperty("os.name").equals("Linux"), "needs util-linux's script");
    String command =
        shell.jar("run --store mvstore --rounds 50").stream()
            .map(word -> "'" + word + "'")
            .collect(joining(" "));
    Shell.Running run =
        shell.start(
            new ProcessBuilder(
                "script", "-qefc", "exec env --default-signal=INT " + command, "screen"));
    Path screen = shell.folder().resolve("screen");
    Pattern bar = Pattern.compile("% \\[[= ]+\\] +\\d+/\\d+ \\(\\d:\\d\\d:\\d\\d / \\d:");
    while (!(Files.exists(screen) && bar.matcher(Files.readString(screen)).find())) {
      assertThat(run.process().waitFor(50, TimeUnit.MILLISECONDS))
          .as("it ended with no bar shown")
          .isFalse();
    }
    run.process().getOutputStream().write(3);
    run.process().getOutputStream().flush();
    assertThat(run.await().code()).isEqualTo(130);
    assertThat(shell.temp()).isEmptyDirectory();
  }

  @Test
  void aDryRunScalesEntriesToTheMemoryAndWritesNothing() throws Exception {
    Shell.Exit exit =
        shell.run(
            shell.jar(ONE_SHAPE + " --mode benchmark --value-size 1M --ram-percent 10 --dry-run"));
    exit.assertSuccess();
    assertThat(exit.out())
        .contains(
            "%s measurements on %s stores, 5 rounds"
                .formatted(Cells.bulkPasses(Cells.BUILT_IN), Cells.BUILT_IN.size()),
            Counts.format(Memory.limit() / 10 / 1_000_032) + " entries");
    assertThat(shell.folder().toFile().list()).containsExactly("temp dir");
  }

  @Test
  void warnsOfScratchOnTmpfs() throws Exception {
    Path shm = Path.of("/dev/shm");
    assumeTrue(
        Files.isDirectory(shm) && Files.getFileStore(shm).type().equals("tmpfs"), "needs a tmpfs");
    Shell.Exit exit =
        shell.run(
            shell.jar(ONE_SHAPE + " --store xodus --operation write --dir /dev/shm --out out"));
    exit.assertSuccess();
    assertThat(exit.out()).contains("Warning: Scratch data is on tmpfs");
    assertThat(shell.folder().resolve("out/index.html"))
        .content()
        .contains("Scratch data is on tmpfs");
  }
}

package dev.kvbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.model.Durability;
import dev.kvbench.powercut.Fuse;
import dev.kvbench.question.recovery.PowerCuts;
import dev.kvbench.question.recovery.RecoveryAnswer;
import dev.kvbench.report.Reports;
import dev.kvbench.result.Results;
import dev.kvbench.spec.Metric;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class PowerCutIT {
  private Shell shell;

  @BeforeEach
  void enter(@TempDir Path folder) {
    Fuse.assume();
    shell = new Shell(folder);
  }

  @Test
  void aSmoketestCatchesEachMistakeAndPassesASoundLog() throws Exception {
    List<String> faulty =
        List.of(
            "never-syncs",
            "syncs-before-it-writes",
            "writes-its-header-first",
            "renames-an-unsynced-file",
            "aborts-once",
            "dies-later");
    Shell.Exit exit =
        shell.run(
            shell.jarWithPlugins(
                "run --study power-cut --durability commit --out out --store sound-log,syncs-no-folder,"
                    + String.join(",", faulty)));

    exit.assertSuccess();
    Results results = shell.results("out");
    assertThat(storesWhere(results, PowerCuts::failed)).containsExactlyInAnyOrderElementsOf(faulty);
    assertThat(storesWhere(results, cuts -> cuts.total(Metric.POSIX_FAILURES) > 0))
        .contains("syncs-no-folder")
        .doesNotContain("sound-log");
    assertThat(
            storesWhere(
                results,
                cuts -> cuts.total(Metric.UNOPENED) == 1 && cuts.total(Metric.INTACT) == 59))
        .contains("aborts-once", "dies-later");
    assertThat(exit.out())
        .contains(
            "2 of 8 stores worked", "sound-log and syncs-no-folder kept every acknowledged write")
        .containsPattern("never-syncs +lost synced commits in a power cut");
    assertThat(shell.csv("out/results.csv"))
        .filteredOn(row -> row.get("store").equals("sound-log"))
        .allMatch(row -> row.get("operation").equals("recover"))
        .map(row -> row.get("metric") + "=" + row.get("value"))
        .contains(
            "images=60",
            "intact=60",
            "lostLatest=0",
            "lostBetween=0",
            "wrongBytes=0",
            "unopened=0");
    String kept =
        "images/power-cut-syncs-before-it-writes-recover-bytes32-100-random-durability_commit_images_60/lostLatest";
    assertThat(Reports.html(results).text())
        .contains(kept, "syncs-no-folder would fail on a file system");
    assertThat(shell.folder().resolve("out/" + kept + "/store/log")).isNotEmptyFile();
    assertThat(shell.folder().resolve("out/" + kept + "/README.txt"))
        .content()
        .contains(
            "it lost 100 acknowledged writes",
            "The key 0x",
            "./run-bench.sh smoketest --study power-cut --store syncs-before-it-writes --durability commit");
    assertThat(shell.temp()).isEmptyDirectory();
  }

  @Test
  void onlyTheLevelsThatHaveACaveatFail() throws Exception {
    shell.run(shell.jar("run --study power-cut --out out")).assertSuccess();

    Results results = shell.results("out");
    assertCaveatsHold(results);
    // The damage that their manuals warn of.
    assertThat(
            storesWhere(
                results,
                cuts -> cuts.level() == Durability.PROCESS && cuts.total(Metric.UNOPENED) > 0))
        .contains("lmdb-bb", "sqlite");
  }

  @Test
  void aCheckFailsAStoreThatOnlyClaimsToSyncAndKnowsTheJavaPortsFault() throws Exception {
    Shell.Exit liar = shell.run(shell.jarWithPlugins("stores syncs-before-it-writes --check"));
    assertThat(liar.code()).isOne();
    assertThat(liar.out()).contains("skipped, 0 failed.", "Power cuts: FAILED.");

    Shell.Exit port = shell.run(shell.jar("stores leveldb-java --check"));
    port.assertSuccess();
    assertThat(port.out()).contains("Power cuts: a known fault.");
    assertThat(shell.temp()).isEmptyDirectory();
  }

  @Test
  void aVersionThatBringsItsOwnJnrIsCutToo() throws Exception {
    shell
        .run(
            shell.jar(
                "run --study power-cut --store lmdb-agrona@0.8.3 --durability commit --out out"))
        .assertSuccess();
    assertCaveatsHold(shell.results("out"));
  }

  @Test
  void withoutFuseItIsUnsupportedAndSaysWhatToInstall() throws Exception {
    Path bin = Files.createDirectory(shell.folder().resolve("bin"));
    for (String tool : List.of("sh", "setsid")) {
      Files.createSymbolicLink(bin.resolve(tool), Path.of("/usr/bin", tool));
    }
    ProcessBuilder command =
        new ProcessBuilder(shell.jar("run --study power-cut --store sqlite --out out"));
    command.environment().put("PATH", bin.toString());

    Shell.Exit exit = shell.start(command).await();

    exit.assertSuccess();
    assertThat(exit.out())
        .contains(
            "unsupported: power cuts need Linux with FUSE (there is no fusermount); install libfuse2 and fuse3");
    assertThat(Reports.html(shell.results("out")).text())
        .contains("Not measured: power cuts need Linux with FUSE; install");
  }

  /**
   * The first kills the runner and its worker. The second kills the file system and its shell too.
   */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void noMountOutlivesAKill(boolean everything) throws Exception {
    Shell.Running run =
        shell.start(
            new ProcessBuilder(
                shell.jar("run --mode benchmark --study power-cut --store sqlite --out out")));
    awaitMounted(true);
    List<ProcessHandle> victims =
        new ArrayList<>(
            (everything ? run.process().descendants() : run.process().children()).toList());
    victims.add(0, run.process().toHandle());
    victims.forEach(ProcessHandle::destroyForcibly);
    victims.forEach(victim -> victim.onExit().join());

    if (everything) {
      shell.run(shell.jar("run --dry-run")).assertSuccess();
      assertThat(shell.temp()).isEmptyDirectory();
    }
    awaitMounted(false);
  }

  /** Every measurement ran, and a store failed only where it says that it may. */
  static void assertCaveatsHold(Results results) {
    List<PowerCuts> all = RecoveryAnswer.of(results, results.cells()).cuts();
    assertThat(all)
        .isNotEmpty()
        .allSatisfy(
            cuts ->
                assertThat(cuts.total(Metric.IMAGES))
                    .as(cuts.result().cell().toString())
                    .isBetween(30L, 60L));
    assertThat(
            all.stream()
                .filter(PowerCuts::failed)
                .filter(cuts -> !results.store(cuts.store()).mayFailAPowerCut(cuts.level()))
                .map(
                    cuts ->
                        Map.of(
                            cuts.result().cell().toString(),
                            cuts.result().measured().get(0).remark())))
        .isEmpty();
  }

  private void awaitMounted(boolean wanted) throws IOException, InterruptedException {
    for (int tries = 0; tries < 3_000 && isMounted() != wanted; tries++) {
      Thread.sleep(20);
    }
    assertThat(isMounted()).isEqualTo(wanted);
  }

  private boolean isMounted() throws IOException {
    return Files.readString(Path.of("/proc/self/mounts"))
        .contains("kvbench " + shell.folder().toRealPath());
  }

  private static List<String> storesWhere(Results results, Predicate<PowerCuts> test) {
    return RecoveryAnswer.of(results, results.cells()).cuts().stream()
        .filter(test)
        .map(PowerCuts::store)
        .toList();
  }
}

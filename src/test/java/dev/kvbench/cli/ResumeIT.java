package dev.kvbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.result.Results;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A run that is stopped in any way loses at most the cell in flight. */
@Tag("slow")
class ResumeIT {
  private static final String RUN =
      "run --study small-values --keys bytes32 --order random --store rocksdb,mvstore --rounds 2";
  private static final int SAMPLES = 2 * 6 * 2;

  private Shell shell;

  @BeforeEach
  void enter(@TempDir Path folder) {
    shell = new Shell(folder);
  }

  @Test
  void killedAtSeededMomentsItResumesToTheCellsOfAnUndisturbedRun() throws Exception {
    shell.run(shell.jar(RUN + " --out whole")).assertSuccess();
    Random random = new Random(5);
    for (int kill = 0; kill < 3; kill++) {
      String out = "out" + kill;
      Shell.Running run = startUntil(RUN + " --out " + out, out, random.nextInt(SAMPLES));
      Thread.sleep(random.nextInt(100));
      stop(run, kill != 0);
      Results saved = shell.results(out);
      shell.call("report " + out + " --out " + out).assertSuccess();

      Shell.Exit resumed = shell.run(shell.jar(RUN + " --resume --out " + out));
      resumed.assertSuccess();
      Results whole = shell.results(out);
      assertThat(rounds(whole)).isEqualTo(rounds(shell.results("whole")));
      assertThat(samples(whole)).containsAll(samples(saved));
      int left = SAMPLES - samples(saved).size();
      assertThat(resumed.out()).contains(": " + left + " sample");
      assertThat(shell.folder().resolve(out).toFile().list()).hasSize(8);
      assertThat(shell.temp()).isEmptyDirectory();
    }
  }

  @Test
  void withNoOutItFindsTheRunAndAFinishedOneIsNotRepeated() throws Exception {
    Shell.Running run = shell.start(new ProcessBuilder(shell.jar(RUN)));
    File results = shell.folder().resolve("results").toFile();
    awaitWhileRunning(
        run,
        () ->
            results.exists()
                && results.list().length > 0
                && saved("results/" + results.list()[0]) > 0);
    stop(run, true);
    String out = "results/" + results.list()[0];

    shell.run(shell.jar(RUN + " --seed 2 --resume")).assertRefusal("--seed was 1 and is now 2");
    shell.run(shell.jar(RUN + " --resume")).assertSuccess();
    Results finished = shell.results(out);
    assertThat(finished.complete()).isTrue();
    shell.run(shell.jar(RUN + " --resume")).assertSuccess();
    assertThat(shell.results(out)).isEqualTo(finished);
    assertThat(results.list()).hasSize(1);

    Path later = Files.createDirectory(results.toPath().resolve("29990101-000000-smoketest"));
    Files.createFile(later.resolve("results.json"));
    shell.run(shell.jar(RUN + " --resume")).assertRefusal("it is empty");
    assertThat(shell.temp()).isEmptyDirectory();
  }

  @Test
  void aLiveRunKeepsItsFolderAndItsScratchEvenFromACopy() throws Exception {
    String hanging =
        "run --study small-values --keys int --order random --store hangs --operation write,readKey --out ";
    Shell.Running live = shell.start(new ProcessBuilder(shell.jarWithPlugins(hanging + "out")));
    try {
      awaitWhileRunning(live, () -> saved("out") == 1);
      shell.run(shell.jarWithPlugins(hanging + "out")).assertRefusal("holds another run");
      shell
          .run(shell.jarWithPlugins(hanging + "out --resume"))
          .assertRefusal("is in use by another run");

      shell.run(List.of("cp", "-r", "out", "copy")).assertSuccess();
      assertThat(shell.run(shell.jarWithPlugins(hanging + "copy --resume --timeout 1s")).code())
          .isEqualTo(1);
      assertThat(shell.temp().toFile().list()).hasSize(1);
    } finally {
      stop(live, true);
    }
  }

  @Test
  void anythingElseThanTheSameRunIsRefusedByNameAndLeftUntouched() throws Exception {
    String small =
        "run --study small-values --keys int --order random --store mvstore --operation write --out out";
    shell.run(shell.jar(small)).assertSuccess();
    Path file = shell.folder().resolve("out/results.json");
    String saved = Files.readString(file);

    assertRefused(
        small + " --study medium-values",
        saved,
        "the list of studies was [small-values] and is now [medium-values, small-values]");
    assertRefused(
        small + " --entries 5",
        saved,
        "this command has work that it lacks: mvstore write (int keys, random order, 5 x 100 B)");
    assertRefused(
        small,
        saved.replaceFirst("(libraryVersion\" : \")[^\"]+", "$10.1"),
        "h2-mvstore:0.1 and is now com.h2database:h2-mvstore:2");
    assertRefused(
        small,
        saved.replaceFirst("(cores\" : )\\d+", "$1999"),
        "the core count was 999 and is now");
    assertRefused(small, saved.substring(0, saved.length() / 2), "its JSON breaks at line");
    assertRefused(small, "", "it is empty");
    assertRefused(
        small,
        saved.replaceFirst("formatVersion\" : 3", "formatVersion\" : 9"),
        "has format version 9");
    shell.call("report out --out again").assertRefusal("has format version 9");

    Files.writeString(shell.folder().resolve("out/index.html"), "mine");
    assertRefused(small, saved, "index.html was not written by kvbench");
  }

  private void assertRefused(String command, String results, String cause) throws Exception {
    Path file = Files.writeString(shell.folder().resolve("out/results.json"), results);
    shell.run(shell.jar(command + " --resume")).assertRefusal(cause);
    assertThat(Files.readString(file)).isEqualTo(results);
  }

  private Shell.Running startUntil(String command, String out, int samples) throws Exception {
    Shell.Running run = shell.start(new ProcessBuilder(shell.jar(command)));
    awaitWhileRunning(run, () -> saved(out) >= samples);
    return run;
  }

  private static void awaitWhileRunning(Shell.Running run, BooleanSupplier condition)
      throws InterruptedException {
    for (boolean ended = false;
        !condition.getAsBoolean();
        ended = run.process().waitFor(20, TimeUnit.MILLISECONDS)) {
      assertThat(ended).as("the run ended too soon").isFalse();
    }
  }

  /** Ends the runner alone, and sees every worker follow. */
  private void stop(Shell.Running run, boolean forcibly) throws Exception {
    ProcessHandle runner = run.process().toHandle();
    List<ProcessHandle> workers = runner.descendants().toList();
    if (forcibly) {
      runner.destroyForcibly();
    } else {
      runner.destroy();
    }
    run.await();
    // An orphan that has ended keeps its pid until it is reaped, but not its command.
    for (int wait = 0;
        workers.stream().anyMatch(worker -> worker.info().command().isPresent());
        wait++) {
      assertThat(wait).as("a worker outlived the runner").isLessThan(1_000);
      Thread.sleep(50);
    }
  }

  /** Read while the run goes on, so this also shows that the file is never torn. */
  private int saved(String out) {
    return Files.exists(shell.folder().resolve(out).resolve("results.json"))
        ? samples(shell.results(out)).size()
        : -1;
  }

  private static List<List<Object>> samples(Results results) {
    return results.cells().stream()
        .flatMap(
            result ->
                result.samples().stream().map(sample -> List.<Object>of(result.cell(), sample)))
        .toList();
  }

  private static List<String> rounds(Results results) {
    return results.cells().stream()
        .flatMap(
            result ->
                result.samples().stream()
                    .map(
                        sample ->
                            result.cell() + " " + sample.round() + " " + sample.outcome().status()))
        .toList();
  }
}

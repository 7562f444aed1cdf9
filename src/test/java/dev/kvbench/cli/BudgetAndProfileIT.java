package dev.kvbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.result.Results;
import dev.kvbench.text.Counts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class BudgetAndProfileIT {
  private Shell shell;

  @BeforeEach
  void start(@TempDir Path folder) {
    shell = new Shell(folder);
  }

  /** How near it ends to its budget depends on the machine. */
  @Test
  void aBudgetSaysWhatItChoseAndAResumedRunKeepsThat() throws Exception {
    String command =
        "run --mode benchmark --study small-values --keys int --order random --operation write --store lmdb-agrona,mapdb --budget 90m --out out";
    Shell.Running first = shell.start(new ProcessBuilder(shell.jar(command)));
    while (first.process().isAlive() && !Files.exists(shell.folder().resolve("out/results.json"))) {
      Thread.sleep(50);
    }
    first.process().toHandle().destroy();
    String said = first.await().out();
    Results planned = shell.results("out");
    long entries = planned.cells().get(0).cell().data().entries();
    String plan =
        "%s%n  small-values: 2 measurements, %s entries"
            .formatted(Counts.of(planned.run().rounds(), "round"), Counts.format(entries));

    assertThat(said)
        .contains("The pilot chose " + entries / 10_000 + "% of the usual entries", plan);
    assertThat(planned.run().command()).contains("--budget 90m").doesNotContain("--rounds");
    assertThat(shell.run(shell.jar(command + " --resume --dry-run")).out())
        .contains("Resuming", plan)
        .doesNotContain("pilot");
    shell
        .run(shell.jar(command.replace("90m", "1h") + " --resume"))
        .assertRefusal("--budget was 90m and is now 60m");
    assertThat(shell.temp()).isEmptyDirectory();
  }

  @Test
  void aProfileOfEachCellIsLinkedAndChangesNoFigure() throws Exception {
    String command =
        "run --study small-values,ranges --keys int --order random --operation write,readKey,readRange --store rocksdb --entries 50k --out out";
    shell.run(shell.jar(command)).assertSuccess();
    List<Map<String, String>> scored = shell.csv("out/results.csv");

    shell.run(shell.jar(command + " --resume --profile")).assertSuccess();
    shell.call("report out --out copy").assertSuccess();

    assertThat(shell.csv("out/results.csv")).isEqualTo(scored);
    Path copy = shell.folder().resolve("copy");
    List<String> links =
        Jsoup.parse(copy.resolve("index.html")).select("#method td a").eachAttr("href");
    assertThat(links).hasSize(5).doesNotHaveDuplicates();
    // A smoketest gives few samples, which may show the engine's frames without the JNI stub's.
    assertThat(links)
        .allSatisfy(
            link ->
                assertThat(copy.resolve(link))
                    .content()
                    .contains("<canvas")
                    .containsAnyOf("org_rocksdb_", "rocksdb::"));
  }
}

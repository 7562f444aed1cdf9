package dev.kvbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Slice;
import java.nio.file.Path;
import java.util.List;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The recovery study, on stores that break their promises. */
@Tag("slow")
class RecoveryIT {
  private Shell shell;

  @BeforeEach
  void enter(@TempDir Path folder) {
    shell = new Shell(folder);
  }

  @Test
  void aStoreThatAcknowledgesBeforeItWritesIsCaughtAndThatIsAResult() throws Exception {
    Shell.Exit exit =
        shell.run(
            shell.jarWithPlugins(
                "run --study recovery --durability process --store acknowledges-first,does-not-recover --out liars"));

    exit.assertSuccess();
    assertThat(exit.out())
        .contains(
            "Answer: No store did all of its work. When killed with unsynced commits, 0 of 2 stores kept every")
        .doesNotContain("worked");
    Results liars = shell.results("liars");
    assertThat(killed(liars, "acknowledges-first"))
        .hasSize(2)
        .allMatch(result -> figure(result, Metric.LOST) >= 100);
    assertThat(killed(liars, "does-not-recover"))
        .hasSize(2)
        .allMatch(
            result -> figure(result, Metric.OPENED) == 0 && !result.has(Slice.WHOLE, Metric.LOST));
    assertThat(Jsoup.parse(shell.folder().resolve("liars/index.html")).select(".claim").text())
        .containsPattern(
            "acknowledges-first aged 0.2 s with unsynced commits \\(.*?\\) lost [\\d,]+ acknowledged writes, which this level should prevent")
        .contains(
            ") did not open, or could not be read, after 1 of 1 kill (IOException: <b>torn</b> header)");
  }

  @Test
  void aWriterThatFailsBeforeItsKillFailsItsCell() throws Exception {
    Shell.Exit exit =
        shell.run(
            shell.jarWithPlugins(
                "run --study recovery --durability process --store stops-writing --seconds 200 --out early"));
    assertThat(exit.code()).isEqualTo(1);
    assertThat(exit.out()).contains("failed: before the kill: IllegalStateException: gave up");
  }

  static List<CellResult> killed(Results run, String store) {
    return run.cells().stream()
        .filter(
            result ->
                result.ok()
                    && result.cell().operation() == Operation.RECOVER
                    && result.cell().store().equals(store))
        .toList();
  }

  static double figure(CellResult result, Metric metric) {
    return result.rounds(metric).estimate().value();
  }
}

package dev.kvbench.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.compare.History;
import dev.kvbench.compare.Snapshot;
import dev.kvbench.imports.JmhFiles;
import dev.kvbench.report.words.ComparisonSummary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComparisonSummaryTest {
  @ParameterizedTest
  @CsvSource({"30, took 3.00× as long", "5, took 0.500× as long"})
  void aChangeThatOneForkCannotConfirmIsStillStated(
      double score, String change, @TempDir Path folder) throws IOException {
    List<Path> files =
        List.of(
            oneFork(folder.resolve("base.json"), 10), oneFork(folder.resolve("new.json"), score));

    History history = new History(Snapshot.readAll(files, JmhFiles.KNOWN));
    String answer = new ComparisonSummary(history, history.judge(Optional.empty())).text();

    assertThat(answer)
        .startsWith("load " + change + ", but one round or fork cannot confirm that")
        .doesNotContain("got worse");
  }

  private static Path oneFork(Path file, double score) throws IOException {
    return Files.writeString(
        file,
        """
        [{"benchmark": "shop.Cart.load", "mode": "avgt", "threads": 1, "forks": 1,
          "primaryMetric": {"score": %1$s, "scoreError": 0.1, "scoreUnit": "us/op", "rawData": [[%1$s, %1$s]]}}]
        """
            .formatted(score));
  }
}

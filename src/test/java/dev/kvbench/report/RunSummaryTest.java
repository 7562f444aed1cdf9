package dev.kvbench.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.result.CellResult;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.Results;
import dev.kvbench.result.ResultsFile;
import dev.kvbench.result.SampleRuns;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Operation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RunSummaryTest {
  /** The reference run, and the runs of every release. */
  static List<Path> savedRuns() throws IOException {
    try (Stream<Path> files = Files.walk(Path.of("src/test/resources/dev/kvbench/release"))) {
      return Stream.concat(
              Stream.of(Path.of("results/reference")),
              files.filter(file -> file.endsWith(ResultsFile.NAME)).map(Path::getParent).sorted())
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("savedRuns")
  void anyRunEndsInOneScreenWithAnAnswer(Path folder) {
    Results run = ResultsFile.read(folder);

    List<String> lines = linesOf(run);

    assertThat(heightOf(lines))
        .as(String.join("\n", lines))
        .isLessThanOrEqualTo(run.isBenchmark() ? 30 : 25);
    assertThat(lines).filteredOn(line -> line.startsWith("Answer: ")).hasSize(1);
  }

  @Test
  void aSmoketestHasARowForEachStoreWithItsFailureAndTheNextCommand() {
    CellResult failed =
        SampleRuns.rounds(
            SampleRuns.cell("broken", Operation.READ_KEY),
            Stream.of(new Outcome.Failed("it returned a wrong value")));

    List<String> lines =
        linesOf(
            SampleRuns.run(
                Mode.SMOKETEST,
                1,
                Stream.concat(
                        IntStream.range(0, 13).mapToObj(store -> SampleRuns.read("s" + store, 100)),
                        Stream.of(failed))
                    .toArray(CellResult[]::new)));

    assertThat(heightOf(lines)).isLessThanOrEqualTo(25);
    assertThat(lines).filteredOn(line -> line.matches("s\\d+ +worked")).hasSize(13);
    assertThat(lines)
        .contains("broken  FAILED in 1 of 1: it returned a wrong value")
        .last()
        .asString()
        .endsWith("./run-bench.sh benchmark");
    assertThat(lines).noneMatch(line -> line.contains("100 ns"));
  }

  @Test
  void aTableThatDoesNotFitKeepsItsBestRowsAndSaysSo() {
    List<String> lines =
        linesOf(
            SampleRuns.run(
                Mode.BENCHMARK,
                3,
                IntStream.range(1, 41)
                    .mapToObj(
                        store -> SampleRuns.read("s" + store, 100 * store, 101 * store, 99 * store))
                    .toArray(CellResult[]::new)));

    assertThat(heightOf(lines)).isEqualTo(30);
    assertThat(lines.get(2)).startsWith("s1 ");
    assertThat(lines).anyMatch(line -> line.matches("The report has \\d+ more rows."));
  }

  @Test
  void aCautionThatSeveralAnswersShareIsGivenOnce() {
    Results run =
        SampleRuns.onRealStores(
            SampleRuns.run(
                Mode.BENCHMARK,
                2,
                SampleRuns.read("chronicle", 100, 101),
                SampleRuns.read("rocksdb", 900, 901),
                SampleRuns.write("chronicle", 100, 0, 100),
                SampleRuns.write("rocksdb", 900, 0, 900)));

    assertThat(String.join("\n", linesOf(run)))
        .contains("For a read-heavy cache", "For a write-heavy log")
        .containsOnlyOnce("cannot scan in key order");
  }

  private static List<String> linesOf(Results run) {
    return new RunSummary(run, Reports.of(run)).text(Path.of("out")).lines().toList();
  }

  /** With the empty line above, and the report's path below. A command counts as one line. */
  private static int heightOf(List<String> lines) {
    return 2
        + lines.stream()
            .mapToInt(
                line ->
                    line.contains("./run-bench.sh ") && !line.startsWith("Answer")
                        ? 1
                        : Math.max(1, (line.length() + 99) / 100))
            .sum();
  }
}

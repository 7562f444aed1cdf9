package dev.kvbench.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kvbench.compare.History;
import dev.kvbench.compare.Snapshot;
import dev.kvbench.imports.JmhFile;
import dev.kvbench.imports.JmhFiles;
import dev.kvbench.report.render.MarkdownReport;
import dev.kvbench.report.view.Claim;
import dev.kvbench.report.view.Report;
import dev.kvbench.report.view.Table;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.ResultsFile;
import dev.kvbench.result.SampleRuns;
import dev.kvbench.spec.Mode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every generated sentence agrees with the table beside it. */
class ClaimsTest {
  @Test
  void inTheReferenceRun() throws IOException {
    assertThat(ClaimCheck.checkAll(RunReport.of(ResultsFile.read(Path.of("results/reference")))))
        .isGreaterThan(150);
  }

  @ParameterizedTest
  @ValueSource(strings = {"bulk", "traffic", "trace", "recovery", "every-key", "half-finished"})
  void inTheRunsOfAnEarlierRelease(String name) throws IOException {
    assertThat(
            ClaimCheck.checkAll(
                RunReport.of(
                    ResultsFile.read(
                        Path.of("src/test/resources/dev/kvbench/release/c6f696c/runs", name)))))
        .isPositive();
  }

  @Test
  void inAnImport(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("theirs.csv"), JmhFiles.CSV);

    assertThat(ClaimCheck.checkAll(ImportReport.of(JmhFile.readAll(List.of(file), JmhFiles.KNOWN))))
        .isEqualTo(2);
  }

  @Test
  void inAComparison(@TempDir Path folder) throws IOException {
    BiFunction<String, Double, String> result =
        (name, nanos) ->
            JmhFiles.result("a.B." + name, "avgt", "ns/op", "", nanos, nanos + 1, nanos - 1);
    Path base =
        JmhFiles.json(
            folder.resolve("base.json"),
            result.apply("slower", 100.0),
            result.apply("same", 100.0),
            result.apply("slowest", 100.0),
            result.apply("faster", 100.0));
    Path next =
        JmhFiles.json(
            folder.resolve("new.json"),
            result.apply("slower", 150.0),
            result.apply("same", 100.0),
            result.apply("slowest", 300.0),
            result.apply("faster", 50.0));

    History history = new History(Snapshot.readAll(List.of(base, next), JmhFiles.KNOWN));
    Report report = ComparisonReport.of(history, history.judge(Optional.empty()));

    assertThat(report.answers())
        .extracting(Claim::text)
        .containsExactly("Of 4 figures, 2 got worse and 1 better.");
    assertThat(MarkdownReport.render(report))
        .contains("The geometric mean of all changes in cost is +22.5%.");
    assertThat(((Table) report.overview().pages().get(0).blocks().get(1)).texts())
        .extracting(row -> row.get(4) + " " + row.get(6))
        .containsExactly("+200.0% worse", "+50.0% worse", "+0.0% equivalent", "-50.0% better");
  }

  @Property(tries = 150, seed = "1")
  void whateverTheTimesAndTheNoise(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    int rounds = random.nextInt(1, 6);
    double noise = Math.pow(10, random.nextDouble(-3, -0.5));
    double spread = Math.pow(10, random.nextDouble(-2, 0));
    CellResult[] cells =
        Stream.of("lmdb-agrona", "lmdb-jni", "rocksdb", "lmdb-bb", "xodus", "mapdb")
            .limit(random.nextInt(2, 7))
            .map(
                store -> {
                  double nanos = 1_000 * Math.exp(spread * random.nextGaussian());
                  return SampleRuns.read(
                      store,
                      DoubleStream.generate(() -> nanos * Math.exp(noise * random.nextGaussian()))
                          .limit(rounds)
                          .toArray());
                })
            .toArray(CellResult[]::new);

    assertThat(
            ClaimCheck.checkAll(
                RunReport.of(
                    SampleRuns.onRealStores(SampleRuns.run(Mode.BENCHMARK, rounds, cells)))))
        .isGreaterThan(3);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"2.00× faster | 3.00× faster", "took 100 ns | took 101 ns"})
  void andTheCheckRefusesASentenceThatDoesNot(String right, String wrong) {
    Claim claim =
        Reports.of(
                SampleRuns.run(
                    Mode.BENCHMARK,
                    3,
                    SampleRuns.read("a", 100, 101, 99),
                    SampleRuns.read("b", 200, 201, 199),
                    SampleRuns.read("c", 400, 402, 398)))
            .answers()
            .get(0);

    assertThat(claim.text()).contains(right);
    assertThatThrownBy(new ClaimCheck(claim.text().replace(right, wrong), claim.evidence())::check)
        .isInstanceOf(AssertionError.class);
  }
}

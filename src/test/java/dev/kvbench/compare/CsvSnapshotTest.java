package dev.kvbench.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kvbench.answer.ComparisonJson;
import dev.kvbench.export.ResultsCsv;
import dev.kvbench.imports.StoreBenchmarks;
import dev.kvbench.question.gate.GateAnswer;
import dev.kvbench.result.Results;
import dev.kvbench.result.ResultsFile;
import dev.kvbench.result.SampleRuns;
import dev.kvbench.spec.Mode;
import dev.kvbench.stats.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CsvSnapshotTest {

  private static final String BASE =
      ResultsCsv.HEADER
          + """

      s,a,write,1000,int,100,random,1,,ok,time,80.125,79.5,80.75,ns/entry
      s,a,write,1000,int,100,random,1,,ok,settle,19.875,19.5,20.25,ns/entry
      s,a,write,1000,int,100,random,1,,ok,disk,4096,,,bytes
      s,a,mixed,1000,int,100,random,1,rate=20000,ok,throughput,20000,,,ops/s
      s,a,mixed,1000,int,100,random,1,rate=20000,ok,p99,500,490,510,ns
      s,a,mixed,1000,int,100,random,1,part=read rate=20000,ok,p99,300,290,310,ns
      """;

  private static final StoreBenchmarks NO_BENCHMARKS = new StoreBenchmarks(Map.of(), List.of());

  @TempDir Path folder;

  @Test
  void aWriteIsJudgedWithItsSettling() throws IOException {
    GateAnswer gate = gate(BASE.replace("19.875,19.5,20.25", "39.875,39.5,40.25"));

    assertThat(ComparisonJson.of(gate, "").changes())
        .extracting(row -> row.ratio().metric() + " " + row.ratio().ratio() + " " + row.gate())
        .containsExactly("time 1.2 regressed", "disk 1.0 passed", "p99 1.0 passed");
  }

  @Test
  void aFileThatASpreadsheetSavedIsTheSame() throws IOException {
    String saved =
        "\uFEFFNightly run\r\n\r\n"
            + BASE.replace(',', ';')
                .replace('.', ',')
                .replace("\n", "\r\n;;;\r\n")
                .replace("study", "Study")
                .replace(";ok;", ";OK;");

    GateAnswer gate = gate(saved);

    assertThat(gate.verdict()).isEqualTo(Verdict.PASSED);
    assertThat(ratiosOf(gate)).containsExactly(1.0, 1.0, 1.0);
  }

  @Test
  void aCellThatFailedIsMissingAndOneThatIsGoneIsNoLongerRun() throws IOException {
    GateAnswer gate = gate(ResultsCsv.HEADER + "\ns,a,write,1000,int,100,random,1,,failed,,,,,\n");

    assertThat(ComparisonJson.of(gate, "").changes())
        .extracting(row -> row.ratio().metric() + " " + row.ratio().verdict())
        .containsExactly("time missing", "disk missing", "p99 no longer run");
    assertThat(gate.verdict()).isEqualTo(Verdict.FAILED);
  }

  @Test
  void undisturbedFiguresAreJudgedOnlyIfBothFilesHaveThem() throws IOException {
    String corrected =
        BASE
            + """
        s,a,write,1000,int,100,random,1,undisturbed=true,ok,time,40.125,39.5,40.75,ns/entry
        s,a,mixed,1000,int,100,random,1,rate=20000 undisturbed=true,ok,throughput,20000,,,ops/s
        s,a,mixed,1000,int,100,random,1,rate=20000 undisturbed=true,ok,p99,100,99,101,ns
        """;

    assertThat(ratiosOf(gate(corrected))).containsExactly(1.0, 1.0, 1.0);
    assertThat(
            ratiosOf(
                    gate(
                        corrected,
                        corrected
                            .replace("40.125,39.5,40.75", "100.125,99.5,100.75")
                            .replace("500,490,510", "900,890,910")))
                .map(Math::round))
        .containsExactly(2L, 1L, 1L);
  }

  @Test
  void aRunMatchesItsOwnCsv() throws IOException {
    Results run = SampleRuns.run(Mode.BENCHMARK, 3, SampleRuns.read("a", 100, 101, 99));
    ResultsFile.write(run, folder);
    Path csv = Files.writeString(folder.resolve("results.csv"), ResultsCsv.render(run));

    assertThat(
            ratiosOf(
                new History(Snapshot.readAll(List.of(csv, folder), NO_BENCHMARKS))
                    .judge(Optional.empty())))
        .containsExactly(1.0);
  }

  @Test
  void whatCannotBeReadIsRefusedWithItsLine() {
    assertThatThrownBy(() -> gate(BASE.replace("4096", "n/a")))
        .hasMessageContaining("line 4: value cannot be 'n/a'");
    assertThatThrownBy(() -> gate(BASE + "s,a,write,1000,int,100,random,1,,ok,disk,1,,,bytes"))
        .hasMessageContaining("twice");
    assertThatThrownBy(() -> gate(BASE.replace(",time,", ",time.,")))
        .hasMessageContaining("line 2: 'time.' is no metric");
    assertThatThrownBy(() -> gate(BASE.replace(",high,", ",top,")))
        .hasMessageContaining("no column high");
  }

  private GateAnswer gate(String next) throws IOException {
    return gate(BASE, next);
  }

  private GateAnswer gate(String base, String next) throws IOException {
    return new History(
            Snapshot.readAll(
                List.of(
                    Files.writeString(folder.resolve("base.csv"), base),
                    Files.writeString(folder.resolve("next.csv"), next)),
                NO_BENCHMARKS))
        .judge(Optional.of(5.0));
  }

  private static Stream<Double> ratiosOf(GateAnswer answer) {
    return answer.gate().checks().stream()
        .map(check -> check.change().orElseThrow().cost().value());
  }
}

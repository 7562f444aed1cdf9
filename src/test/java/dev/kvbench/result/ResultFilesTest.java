package dev.kvbench.result;

import static dev.kvbench.result.SampleRuns.cell;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kvbench.export.ResultsCsv;
import dev.kvbench.model.BadInputException;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Operation;
import dev.kvbench.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResultFilesTest {
  private static final Results RUN =
      SampleRuns.run(
          Mode.BENCHMARK,
          2,
          SampleRuns.write("a", 100.5, 20, 167_936),
          SampleRuns.read("a", 99, 101),
          SampleRuns.rounds(
              cell("b", Operation.READ_KEY),
              Stream.of(
                  SampleRuns.read("b", 5).samples().get(0).outcome(), new Outcome.Failed("broke"))),
          SampleRuns.rounds(
              cell("b", Operation.READ_SEQ), Stream.of(new Outcome.Unsupported("unordered"))),
          SampleRuns.rounds(
              cell("=1+1", Operation.WRITE), Stream.of(new Outcome.TimedOut("hung"))));

  @TempDir Path folder;

  @Test
  void csvHasARowPerFigureAndNoFigureForACellThatEverFailed() throws IOException {
    assertThat(ResultsCsv.render(RUN))
        .isEqualTo(
            """
            study,store,operation,entries,keys,valueSize,order,threads,options,status,metric,value,low,high,unit
            study,a,write,1000,int,100,random,1,,ok,time,100.5,,,ns/entry
            study,a,write,1000,int,100,random,1,,ok,settle,20,,,ns/entry
            study,a,write,1000,int,100,random,1,,ok,disk,167936,,,bytes
            study,a,readKey,1000,int,100,random,1,,ok,time,99.995,88.063,113.544,ns/entry
            study,b,readKey,1000,int,100,random,1,,failed,,,,,
            study,b,readSeq,1000,int,100,random,1,,unsupported,,,,,
            study,'=1+1,write,1000,int,100,random,1,,timeout,,,,,
            """);
  }

  @Test
  void resultsComeBackAsTheyWereWritten() throws IOException {
    ResultsFile.write(RUN, folder);
    assertThat(ResultsFile.read(folder)).isEqualTo(RUN);
    assertThat(folder.toFile().list()).containsExactly("results.json");
  }

  @Test
  void jmhJsonKeepsScoresPerWholePassWithARoundAsAFork() throws IOException {
    JmhJson.write(RUN, folder);
    JsonNode benchmarks = Json.MAPPER.readTree(folder.resolve("jmh.json").toFile());
    assertThat(benchmarks).hasSize(2);
    JsonNode read = benchmarks.get(1).get("primaryMetric");
    assertThat(read.get("score").asDouble()).isCloseTo(0.1, within(1e-12));
    assertThat(read.get("rawData")).hasToString("[[0.099],[0.101]]");
    assertThat(read.get("scoreError").textValue()).isEqualTo("NaN");
    assertThat(benchmarks.at("/0/secondaryMetrics/settle/score").asDouble()).isEqualTo(0.02);
  }

  @Test
  void aRunOfFormat2WithACounterBelowZeroOpens(@TempDir Path saved) throws IOException {
    Files.writeString(
        saved.resolve("results.json"),
        Files.readString(
                Path.of("src/test/resources/dev/kvbench/release/dbd6250/runs/search/results.json"))
            .replaceFirst("\"cpu\" ?: ?\\d", "\"compacted\": -1073.0, $0"));

    assertThat(
            ResultsFile.read(saved).cells().stream()
                .flatMap(result -> result.measured().stream())
                .flatMap(round -> round.figure(Metric.COMPACTED).stream()))
        .containsExactly(0.0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "(?s).* | '' | it is empty",
        "(?s)\"cells\".* | '' | its JSON breaks at line",
        "\"formatVersion\" : 3 | \"formatVersion\" : 4 | has format version 4",
        "\"round\" : 1 | \"round\" : 7 | do not count up from 1",
        "\"disk\" : | \"settle\" : | no usable figure",
        "\"seed\" : 1, | '' | at $.run.seed: missing",
        "\"cpu\" : \"A CPU\" | \"cpu\" : null | cpu",
        "\"entries\" : 1000 | \"entries\" : 0 | above zero",
        "\"id\" : \"a\" | \"id\" : \"z\" | does not describe the store",
        "\\[ 99000.0 \\] | [ ] | no usable figure",
        "\\[ 99000.0 \\] | [ \"NaN\" ] | no usable figure"
      })
  void aDamagedFileIsRefusedWithItsCauseAndLeftAlone(
      String pattern, String replacement, String cause) throws IOException {
    String damaged = Json.pretty(RUN).replaceFirst(pattern, replacement);
    Path file = Files.writeString(folder.resolve("results.json"), damaged);
    assertThatThrownBy(() -> ResultsFile.read(folder))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(cause);
    assertThat(Files.readString(file)).isEqualTo(damaged);
  }
}

package dev.kvbench.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kvbench.model.BadInputException;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.result.SampleRuns;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Mode;
import dev.kvbench.study.Cells;
import dev.kvbench.text.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResumeCheckTest {
  private static final Results SAVED = SampleRuns.run(Mode.BENCHMARK, 2, SampleRuns.read("a", 5));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "A CPU | B CPU | the CPU was A CPU and is now B CPU",
        "8589934592 | 4294967296 | the memory was 8G and is now 4G",
        "ext4 | xfs | the file system was ext4 and is now xfs",
        "17+1 | 25+1 | the JVM was A VM 17+1 and is now A VM 25+1",
        "\"jvmArgs\":[] | \"jvmArgs\":[\"-XX:+UseZGC\"] | was [] and is now [-XX:+UseZGC]",
        "9.9 | 10.0 | the library of a was group:artifact:9.9 and is now group:artifact:10.0",
        "\"revision\":1 | \"revision\":2 | the revision of the adapter of a was 1 and is now 2",
        "\"rounds\":2 | \"rounds\":3 | --rounds was 2 and is now 3",
        "\"memoryCap\":0 | \"memoryCap\":1073741824 | the memory cap of study was none and is now 1G"
      })
  void aDifferenceIsNamed(String was, String now, String refusal) throws IOException {
    Results planned = with(was, now);
    assertThatThrownBy(() -> ResumeCheck.refuseAny(SAVED, planned, false, Path.of("out")))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(refusal);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "8589934592 | 8589930496",
        "\"settings\":[] | \"settings\":[\"Reworded.\"]",
        "\"jvmArgs\":[] | \"jvmArgs\":[\"-Djava.io.tmpdir=/a\"]"
      })
  void whatARebootAShellOrARewordingChangesIsNone(String was, String now) throws IOException {
    Results planned = with(was, now);
    assertThat(planned).isNotEqualTo(SAVED);
    assertThatNoException()
        .isThrownBy(() -> ResumeCheck.refuseAny(SAVED, planned, false, Path.of("out")));
  }

  @Test
  void roundsOfThreadsThatWereNotStaggeredGetNoMore() throws IOException {
    Cell paced = Cells.of("mvstore", "readKey", 9, "threads = 2\ntraffic.rate = 10").get(0);
    Results planned = SampleRuns.run(Mode.BENCHMARK, 2, new CellResult(paced, null, List.of()));
    Results saved =
        Json.MAPPER.readValue(
            Json.line(planned).replace("\"staggered\":true", "\"staggered\":false"), Results.class);

    assertThatThrownBy(() -> ResumeCheck.refuseAny(saved, planned, false, Path.of("out")))
        .hasMessageContaining("the pacing of threads was simultaneous and is now staggered");
  }

  @Test
  void theProcessorsGenerationCountsOnlyWhereBothRunsHaveIt() throws IOException {
    Results older = with("A CPU", "A CPU (family 25, model 1)");
    Results newer = with("A CPU", "A CPU (family 26, model 2)");

    assertThatThrownBy(() -> ResumeCheck.refuseAny(older, newer, false, Path.of("out")))
        .hasMessageContaining(
            "the CPU generation was family 25, model 1 and is now family 26, model 2");
    assertThatNoException()
        .isThrownBy(() -> ResumeCheck.refuseAny(SAVED, newer, false, Path.of("out")));
  }

  private static Results with(String was, String now) throws IOException {
    return Json.MAPPER.readValue(Json.line(SAVED).replace(was, now), Results.class);
  }
}

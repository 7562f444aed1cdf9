package dev.kvbench.answer;

import static dev.kvbench.result.SampleRuns.read;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import dev.kvbench.Fixtures;
import dev.kvbench.report.ReportFiles;
import dev.kvbench.report.Reports;
import dev.kvbench.result.Results;
import dev.kvbench.result.ResultsFile;
import dev.kvbench.result.SampleRuns;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Question;
import dev.kvbench.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The file that a script reads, for each kind of question. */
class AnswerJsonTest {
  @TempDir Path folder;

  @Test
  void aClearWinnerIsRecommendedAndACloseRaceIsUndecided() throws IOException {
    JsonNode won =
        answerOf(
            SampleRuns.run(Mode.BENCHMARK, 3, read("a", 200, 201, 199), read("b", 100, 101, 99)));

    assertThat(won.fieldNames())
        .toIterable()
        .containsExactly("question", "decided", "text", "store", "excluded", "causes", "next");
    assertThat(outcomeOf(won)).isEqualTo("rank true b");
    assertThat(
            outcomeOf(
                answerOf(
                    SampleRuns.run(
                        Mode.BENCHMARK, 3, read("a", 80, 120, 99), read("b", 100, 101, 99)))))
        .isEqualTo("rank false null");
    assertThat(
            outcomeOf(
                answerOf(
                    SampleRuns.run(
                        Mode.BENCHMARK, 3, read("a", 100, 102, 99), read("b", 100, 101.5, 99)))))
        .isEqualTo("rank true null");
  }

  @Test
  void ofBulkPassesItRecommendsTheStoreOfTheFirstAnswer() throws IOException {
    assertThat(
            outcomeOf(
                answerOf(
                    SampleRuns.run(
                        Mode.BENCHMARK,
                        2,
                        read("a", 200, 200),
                        read("b", 100, 100),
                        SampleRuns.write("a", 5, 0, 9),
                        SampleRuns.write("b", 50, 0, 9)))))
        .isEqualTo("rank true b");
  }

  @Test
  void anUnfinishedRunGivesTheCommandThatFinishesIt() throws IOException {
    JsonNode stopped =
        answerOf(
            SampleRuns.run(Mode.BENCHMARK, 4, read("a", 200, 201, 199), read("b", 100, 101, 99)));

    assertThat(stopped.path("decided").asBoolean()).isFalse();
    assertThat(stopped.path("next").asText())
        .isEqualTo("./run-bench.sh benchmark --resume --out " + folder);
  }

  @ParameterizedTest
  @CsvSource({
    "bulk, rank",
    "merged, smoketest",
    "gate, gate",
    "tuning, tune",
    "search, service-level"
  })
  void aRunOfFormat2GetsTheQuestionThatItsFlagsAsked(String name, String question)
      throws IOException {
    Results run =
        ResultsFile.read(Path.of("src/test/resources/dev/kvbench/release/dbd6250/runs", name));

    JsonNode answer = answerOf(run);

    assertThat(answer.path("question").asText()).isEqualTo(question);
    assertThat(answer.path("text").asText().lines()).isEqualTo(Reports.answers(run));
  }

  @Test
  void everyPartOfAnOlderRunIsMigratedToTheQuestionsThatItsCellsAskToday() {
    Results run = ResultsFile.read(Fixtures.LARGE_MERGED_RUN);

    assertThat(run.parts())
        .allSatisfy(
            part ->
                assertThat(part.run().questions())
                    .isEqualTo(
                        Analyses.questionsOf(
                            new Question.Rank(),
                            Mode.BENCHMARK,
                            Lists.transform(
                                part.cells(), place -> run.cells().get(place).cell()))));
    assertThat(run.run().questions())
        .extracting(Question::kind)
        .startsWith("rank")
        .contains("service-level", "recovery");
  }

  @Test
  void aUsersOwnFileIsNotReplaced() throws IOException {
    Path own = Files.writeString(folder.resolve(AnswerJson.NAME), "{}");

    assertThatThrownBy(() -> answerOf(SampleRuns.run(Mode.SMOKETEST, 1, read("a", 1))))
        .hasMessageContaining("was not written by kvbench");
    assertThat(own).hasContent("{}");
  }

  private static String outcomeOf(JsonNode answer) {
    return Stream.of("question", "decided", "store")
        .map(field -> answer.path(field).asText())
        .collect(joining(" "));
  }

  private JsonNode answerOf(Results run) throws IOException {
    ResultsFile.write(run, folder);
    ReportFiles.rewrite(folder, folder);
    return Json.MAPPER.readTree(folder.resolve(AnswerJson.NAME).toFile());
  }
}

package dev.kvbench.result;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kvbench.model.BadInputException;
import dev.kvbench.spec.Mode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JournalTest {
  private static final CellResult TWO_ROUNDS = SampleRuns.read("a", 5, 6);
  private static final Results FINISHED = SampleRuns.run(Mode.BENCHMARK, 2, TWO_ROUNDS);

  @TempDir Path folder;
  private Path journal;

  @BeforeEach
  void takeTwoSamples() throws IOException {
    journal = folder.resolve(Journal.NAME);
    ResultsFile.write(SampleRuns.run(Mode.BENCHMARK, 2, SampleRuns.read("a")), folder);
    for (Sample sample : TWO_ROUNDS.samples()) {
      Journal.append(folder, List.of(new Journal.Entry(0, sample, TWO_ROUNDS.conditions(), "")));
    }
  }

  @Test
  void aRunIsItsFileAndItsJournal() {
    assertThat(ResultsFile.read(folder)).isEqualTo(FINISHED);
    assertThat(ResultsFile.read(folder.resolve(ResultsFile.NAME))).isEqualTo(FINISHED);
  }

  @Test
  void aLastLineThatAKillCutShortIsTheSampleInFlight() throws IOException {
    String whole = Files.readString(journal);
    Files.writeString(journal, whole.substring(0, whole.length() - 20));

    assertThat(ResultsFile.read(folder).cells()).containsExactly(SampleRuns.read("a", 5));
  }

  @Test
  void aSaveRemovesItAndOneThatOutlivesASaveAddsNothing() throws IOException {
    String saved = Files.readString(journal);
    ResultsFile.write(FINISHED, folder);
    assertThat(journal).doesNotExist();

    Files.writeString(journal, saved);

    assertThat(ResultsFile.read(folder)).isEqualTo(FINISHED);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "\"cell\":0 | \"cell\":7 | damaged at line 1",
        "\"round\":2 | round | damaged at line 2",
        "(?m)^.*$ | null | damaged at line 1",
        "\"round\":2 | \"round\":3 | do not count up"
      })
  void damageIsRefusedWithItsLine(String right, String wrong, String cause) throws IOException {
    Files.writeString(journal, Files.readString(journal).replaceFirst(right, wrong));

    assertThatThrownBy(() -> ResultsFile.read(folder))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(cause);
  }
}

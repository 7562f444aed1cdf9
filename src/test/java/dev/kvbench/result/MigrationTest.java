package dev.kvbench.result;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kvbench.model.Json;
import dev.kvbench.model.Resources;
import dev.kvbench.report.ReportFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The files in version-1 were written by the release of that format, and must never change. */
class MigrationTest {
  @TempDir Path folder;

  @Test
  void aVersion1FileOpensWholeAndGivesTheCsvThatItsReleaseGave() throws IOException {
    String saved = Resources.text(MigrationTest.class, "version-1/results.json");
    Files.writeString(folder.resolve(ResultsFile.NAME), saved);
    Results results = ResultsFile.read(folder);
    assertThat(ResultsCsv.render(results))
        .isEqualTo(Resources.text(MigrationTest.class, "version-1/results.csv"));
    assertThat(ReportFiles.rewrite(folder, folder))
        .content(UTF_8)
        .contains("LMDB DB")
        .doesNotContain("<details class=\"costs\">");
    assertThat(folder.resolve(ResultsFile.NAME)).hasContent(saved);

    JsonNode now = Json.MAPPER.readTree(Json.line(results));
    Stream.of("traffic", "figures", "charts", "memoryCap")
        .forEach(
            added -> now.findParents(added).forEach(parent -> ((ObjectNode) parent).remove(added)));
    assertThat(((ObjectNode) now).put("formatVersion", 1)).isEqualTo(Json.MAPPER.readTree(saved));
  }
}

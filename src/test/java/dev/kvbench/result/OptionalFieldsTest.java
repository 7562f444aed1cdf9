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

/** The files in bulk-only are a real run that has none of the optional fields. Never edit them. */
class OptionalFieldsTest {
  @TempDir Path folder;

  @Test
  void aFileWithoutThemOpensWholeAndGivesTheSameCsv() throws IOException {
    String saved = Resources.text(OptionalFieldsTest.class, "bulk-only/results.json");
    Files.writeString(folder.resolve(ResultsFile.NAME), saved);
    Results results = ResultsFile.read(folder);
    assertThat(ResultsCsv.render(results))
        .isEqualTo(Resources.text(OptionalFieldsTest.class, "bulk-only/results.csv"));
    assertThat(ReportFiles.rewrite(folder, folder))
        .content(UTF_8)
        .contains("LMDB DB")
        .doesNotContain("<details class=\"costs\">");
    assertThat(folder.resolve(ResultsFile.NAME)).hasContent(saved);

    JsonNode now = Json.MAPPER.readTree(Json.line(results));
    Stream.of(
            "traffic",
            "figures",
            "remark",
            "charts",
            "memoryCap",
            "parts",
            "shard",
            "source",
            "spread",
            "bridge",
            "warmupCapMillis",
            "floor",
            "budget",
            "profile")
        .forEach(
            added -> now.findParents(added).forEach(parent -> ((ObjectNode) parent).remove(added)));
    assertThat(now).isEqualTo(Json.MAPPER.readTree(saved));
  }
}

package dev.kvbench.result.v1;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kvbench.export.ResultsCsv;
import dev.kvbench.model.Resources;
import dev.kvbench.model.StoreOption;
import dev.kvbench.report.ReportFiles;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Format2Layout;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.Results;
import dev.kvbench.result.ResultsFile;
import dev.kvbench.result.SampleRuns;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Part;
import dev.kvbench.spec.Slice;
import dev.kvbench.spec.StoreSpec;
import dev.kvbench.study.Cells;
import dev.kvbench.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The files in bulk-only are a real run that has none of the optional fields. Never edit them. */
class Format1Test {
  @TempDir Path folder;

  @Test
  void aFileWithoutThemOpensWholeAndGivesTheSameCsv() throws IOException {
    String saved = Resources.text(Format1Test.class, "/dev/kvbench/result/bulk-only/results.json");
    Files.writeString(folder.resolve(ResultsFile.NAME), saved);
    Results results = ResultsFile.read(folder);
    assertThat(ResultsCsv.render(results))
        .isEqualTo(Resources.text(Format1Test.class, "/dev/kvbench/result/bulk-only/results.csv"));
    assertThat(ReportFiles.rewrite(folder, folder))
        .content(UTF_8)
        .contains("LMDB (lmdbjava with Agrona)")
        .doesNotContain("<summary>The true cost");
    assertThat(results.store("lmdb-agrona").family()).isEqualTo("LMDB");
    assertThat(folder.resolve(ResultsFile.NAME)).hasContent(saved);

    JsonNode now = Format2Layout.of(results);
    Stream.of(
            "traffic",
            "figures",
            "remark",
            "probes",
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
            "precision",
            "baseline",
            "versions",
            "tuning",
            "strict",
            "staggered",
            "extended",
            "breakdown",
            "inputs",
            "excluded",
            "traits",
            "histograms",
            "profile",
            "retried",
            "caveats",
            "family",
            "maxEntrySize",
            "revision",
            "variant",
            "ownTraffic")
        .forEach(
            added -> now.findParents(added).forEach(parent -> ((ObjectNode) parent).remove(added)));
    now.findValues("conditions").stream()
        .filter(JsonNode::isObject)
        .forEach(given -> ((ObjectNode) given).remove(List.of("settings", "library")));
    assertThat(((ObjectNode) now).put("formatVersion", 1))
        .isEqualTo(
            Json.MAPPER.readTree(
                saved
                    .replace("\"LMDB DB\"", "\"LMDB (lmdbjava with Agrona)\"")
                    .replace("\"Chronicle\"", "\"Chronicle Map\"")));
  }

  @Test
  void itsThroughputAndItsWritesAreRankedWithSettling() {
    // 1,000 operations in 1 s, of which 100 were writes, and then 1 s of settling.
    Slice writes = new Slice(Part.WRITE, null);
    CellResult old =
        SampleRuns.rounds(
            Cells.traffic("a", "mixed", 1_000, "read = 90, update = 10"),
            Stream.of(
                new Outcome.Measured(
                    Map.of(),
                    Map.of(
                        Slice.WHOLE,
                        Map.of(Metric.SAMPLES, 1e3, Metric.THROUGHPUT, 1e3, Metric.SETTLE, 1e6),
                        writes,
                        Map.of(Metric.SAMPLES, 100.0, Metric.TIME, 5e6)))));

    assertThat(old.rounds(Metric.THROUGHPUT).estimate().value()).isEqualTo(1_000);
    assertThat(old.ranked(Slice.WHOLE, Metric.THROUGHPUT).orElseThrow().estimate().value())
        .isEqualTo(500);
    assertThat(old.ranked(writes, Metric.TIME).orElseThrow().estimate().value()).isEqualTo(15e6);
  }

  @Test
  void whatThatReleaseDidNotRecordIsAdded() {
    Results old =
        ResultsFile.read(Path.of("src/test/resources/dev/kvbench/release/c6f696c/runs/recovery"));

    assertThat(old.run().warnings())
        .anyMatch(
            warning ->
                warning.text().contains("adapters differed")
                    && warning.stores().contains("mvstore"));
    assertThat(old.cells())
        .filteredOn(result -> result.ok() && result.cell().store().equals("mvstore"))
        .extracting(result -> result.conditions().settings())
        .containsExactly(Map.of("retentionTime", "0"), Map.of("retentionTime", "0"));
  }

  @Test
  void aPlugInsOptionKeepsItsMeaningWhenASettingTakesItsName() throws IOException {
    JsonNode saved =
        Json.MAPPER.readTree(
            Resources.text(Format1Test.class, "/dev/kvbench/result/bulk-only/results.json"));
    saved
        .path("stores")
        .forEach(
            store ->
                store
                    .withArrayProperty("options")
                    .addPOJO(StoreOption.text("collector", "eager", "Its own.")));
    saved.path("cells").get(0).path("cell").withObjectProperty("options").put("collector", "lazy");
    Files.writeString(folder.resolve(ResultsFile.NAME), Json.line(saved));

    StoreSpec store = ResultsFile.read(folder).cells().get(0).cell().storeSpec();

    assertThat(store.options()).containsEntry("collector", "lazy");
    assertThat(store.jvmFlags()).isEmpty();
  }
}

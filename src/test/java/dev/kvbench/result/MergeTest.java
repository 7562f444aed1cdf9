package dev.kvbench.result;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kvbench.report.ReportFiles;
import dev.kvbench.report.Reports;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.KeyType;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Order;
import dev.kvbench.text.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MergeTest {
  private static final Cell OTHER_DATA =
      SampleRuns.cell("a", Operation.READ_KEY)
          .withData(new DataShape(9, KeyType.STRING, 9, Order.RANDOM));

  @Test
  void equalRunsAddUpTheirRounds() {
    Results merged = merge(run(SampleRuns.read("a", 1, 2)), run(SampleRuns.read("a", 3, 4)));
    assertThat(merged.cells().get(0).totalTime().byRound())
        .isEqualTo(Map.of(1, 1.0, 2, 2.0, 3, 3.0, 4, 4.0));
    assertThat(merged.run().rounds()).isEqualTo(4);
    assertThat(merged.complete()).isTrue();
  }

  @Test
  void partsMayDifferInSeedAndThoseThatRepeatOneGetAWarning() throws IOException {
    Results first = run(SampleRuns.read("a", 1, 2));
    Results second = run(SampleRuns.read("a", 3, 4));
    Results reseeded =
        Json.MAPPER.readValue(Json.line(second).replace("\"seed\":1", "\"seed\":2"), Results.class);

    assertThat(merge(first, reseeded).parts())
        .extracting(part -> part.run().seed())
        .containsExactly(1L, 2L);
    assertThat(merge(first, reseeded).run().warnings())
        .noneMatch(warning -> warning.text().contains("--seed"));
    assertThat(merge(first, second).run().warnings())
        .anyMatch(warning -> warning.text().contains("--seed"));
  }

  @Test
  void partsKeepTheirOwnMachinesAndRoundsThroughAFile(@TempDir Path folder) throws IOException {
    Results other =
        elsewhere(SampleRuns.run(Mode.BENCHMARK, 3, SampleRuns.read(OTHER_DATA, 1, 2, 3)));
    Results merged = merge(run(SampleRuns.read("a", 1, 2)), other);
    ResultsFile.write(merged, folder);
    assertThat(ResultsFile.read(folder)).isEqualTo(merged);
    assertThat(merged.cells())
        .extracting(cell -> merged.environmentOf(cell).cpu())
        .containsExactly("A CPU", "Another CPU");
    assertThat(merged.complete()).isTrue();
    assertThat(ReportFiles.write(merged, folder))
        .content(UTF_8)
        .contains(
            "2 to 3 rounds",
            "Measured in part 2, on Another CPU",
            "merged from different machines");
    assertThat(Reports.html(merged).select("#method tbody tr").eachText())
        .contains(
            "Seed 1",
            "1 1 measurement, 2 rounds A CPU, 2 cores",
            "2 1 measurement, 3 rounds Another CPU, 2 cores")
        .noneMatch(row -> row.startsWith("CPU "));
  }

  @Test
  void aWarningOfOnlySomePartsStandsWithTheirCharts() {
    Results merged =
        merge(
            warned(run(SampleRuns.read("a", 1, 2)), "Swap is on."),
            warned(run(SampleRuns.read(OTHER_DATA, 1, 2)), "Swap is on.", "The disk is small."));

    assertThat(Reports.of(merged).warnings())
        .containsExactly(
            "Swap is on.",
            "Some merged parts had warnings of their own. They are among the caveats of study.");
    assertThat(
            Reports.of(merged).views().stream()
                .filter(view -> view.id().equals("study-study"))
                .flatMap(view -> view.pages().stream()))
        .extracting(page -> page.caveats().contains("The disk is small."))
        .containsExactly(false, true);
  }

  @Test
  void whatWouldMakeAChartUnfairIsRefused() {
    Results run = run(SampleRuns.read("a", 1, 2));
    assertThatThrownBy(() -> merge(run, run)).hasMessageContaining("hold the same run");
    assertThatThrownBy(() -> merge(run, run(SampleRuns.read("b", 1, 2))))
        .hasMessageContaining("each have a part of one chart");
    assertThatThrownBy(() -> merge(run, elsewhere(run(SampleRuns.read("a", 3, 4)))))
        .hasMessageContaining("differ in the CPU");
    assertThatThrownBy(() -> merge(run, run(SampleRuns.read("a", 3))))
        .hasMessageContaining("one was stopped");
    assertThatThrownBy(
            () -> merge(run, SampleRuns.run(Mode.SMOKETEST, 1, SampleRuns.read(OTHER_DATA, 1))))
        .hasMessageContaining("differ in the mode");
  }

  @Test
  void twoGenerationsOfOneProcessorAreNotPooled() {
    Results older = on("A CPU (family 25, model 1)", run(SampleRuns.read("a", 1, 2)));
    Results later = run(SampleRuns.read("a", 3, 4));

    assertThatThrownBy(() -> merge(older, on("A CPU (family 26, model 2)", later)))
        .hasMessageContaining(
            "differ in the CPU generation (family 25, model 1 and family 26, model 2)");
    assertThat(merge(older, later).run().rounds()).isEqualTo(4);
  }

  @Test
  void runsWhoseWorkersLoadedOtherEnginesAreNotPooled() throws IOException {
    Results other =
        Json.MAPPER.readValue(
            Json.line(run(SampleRuns.read("a", 3, 4))).replace("Engine 1.0", "Engine 2.0"),
            Results.class);

    assertThatThrownBy(() -> merge(run(SampleRuns.read("a", 1, 2)), other))
        .hasMessageContaining("differ in the engine of a (Engine 1.0 and Engine 2.0)");
  }

  @Test
  void aMissingShardIsRefusedOrElseNamedInTheReport() {
    Path runs = Path.of("src/test/resources/dev/kvbench/release/c6f696c/runs");
    List<Merge.Source> some =
        Stream.of("shard-1", "shard-3")
            .map(name -> new Merge.Source(name, ResultsFile.read(runs.resolve(name))))
            .toList();

    assertThatThrownBy(() -> Merge.of(some, false))
        .hasMessageStartingWith("shard 2/3 of the run in shard-1 is missing");
    Results merged = Merge.of(some, true);
    assertThat(merged.cells()).isEqualTo(some.get(0).results().cells());
    assertThat(merged.run().warnings())
        .anyMatch(
            warning -> warning.text().startsWith("Figures are left out of this report: shard 2/3"));
  }

  private static Results run(CellResult cell) {
    return SampleRuns.run(Mode.BENCHMARK, 2, cell);
  }

  private static Results warned(Results run, String... warnings) {
    ObjectNode json = Json.MAPPER.valueToTree(run);
    json.withObjectProperty("run")
        .set("warnings", Json.MAPPER.valueToTree(Stream.of(warnings).map(Warning::new).toList()));
    return Json.MAPPER.convertValue(json, Results.class);
  }

  private static Results elsewhere(Results run) {
    return on("Another CPU", run);
  }

  private static Results on(String cpu, Results run) {
    return Json.MAPPER.convertValue(
        Json.MAPPER
            .<ObjectNode>valueToTree(run)
            .set(
                "environment",
                Json.MAPPER.<ObjectNode>valueToTree(run.environment()).put("cpu", cpu)),
        Results.class);
  }

  private static Results merge(Results one, Results other) {
    return Merge.of(List.of(new Merge.Source("one", one), new Merge.Source("other", other)), false);
  }
}

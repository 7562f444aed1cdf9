package dev.kvbench.result;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kvbench.model.Cell;
import dev.kvbench.model.DataShape;
import dev.kvbench.model.Json;
import dev.kvbench.model.KeyType;
import dev.kvbench.model.Mode;
import dev.kvbench.model.Operation;
import dev.kvbench.model.Order;
import dev.kvbench.report.Machines;
import dev.kvbench.report.ReportFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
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
        .contains("2 to 3 rounds", "Measured in part 2, on Another CPU");
    Machines machines = new Machines(merged);
    assertThat(machines.table().rows())
        .extracting(row -> row.get(0))
        .contains("Memory", "Seed")
        .doesNotContain("CPU");
    assertThat(machines.parts().orElseThrow().rows())
        .containsExactly(
            List.of("1", "1 cell, 2 rounds", "A CPU, 2 cores"),
            List.of("2", "1 cell, 3 rounds", "Another CPU, 2 cores"));
  }

  @Test
  void whatWouldMakeAChartUnfairIsRefused() {
    Results run = run(SampleRuns.read("a", 1, 2));
    assertThatThrownBy(() -> merge(run, run)).hasMessageContaining("hold the same run");
    assertThatThrownBy(() -> merge(run, run(SampleRuns.read("b", 1, 2))))
        .hasMessageContaining("each have some of the cells of one chart");
    assertThatThrownBy(() -> merge(run, elsewhere(run(SampleRuns.read("a", 3, 4)))))
        .hasMessageContaining("differ in the CPU");
    assertThatThrownBy(() -> merge(run, run(SampleRuns.read("a", 3))))
        .hasMessageContaining("one was stopped");
    assertThatThrownBy(
            () -> merge(run, SampleRuns.run(Mode.SMOKETEST, 1, SampleRuns.read(OTHER_DATA, 1))))
        .hasMessageContaining("differ in the mode");
  }

  private static Results run(CellResult cell) {
    return SampleRuns.run(Mode.BENCHMARK, 2, cell);
  }

  private static Results elsewhere(Results run) {
    return Json.MAPPER.convertValue(
        Json.MAPPER
            .<ObjectNode>valueToTree(run)
            .set(
                "environment",
                Json.MAPPER.<ObjectNode>valueToTree(run.environment()).put("cpu", "Another CPU")),
        Results.class);
  }

  private static Results merge(Results one, Results other) {
    return Merge.of(List.of(new Merge.Source("one", one), new Merge.Source("other", other)));
  }
}

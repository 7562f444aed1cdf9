package dev.kvbench.engine.traffic;

import dev.kvbench.result.Outcome;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Slice;
import dev.kvbench.spec.Turn;
import dev.kvbench.stores.Loadable;
import dev.kvbench.study.Cells;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Runs a cell's traffic in the test's own JVM. */
final class Engines {

  private Engines() {}

  static Map<Slice, Map<Metric, Double>> run(Cell cell, Path folder, Supplier<NanoClock> clocks)
      throws IOException {
    return measure(cell, folder, clocks, List.of()).figures();
  }

  static Outcome.Measured measure(
      Cell cell, Path folder, Supplier<NanoClock> clocks, List<Turn> turns) throws IOException {
    Loadable.assume(cell.store());
    Path data = Files.createTempDirectory(folder, "data").resolve("store");
    try (TrafficEngine engine =
        new TrafficEngine(
            GeneratedSource.of(cell, Cells.trafficOf(cell), data, data, 1), "", clocks)) {
      engine.load();
      engine.warmUp();
      turns.forEach(engine::takeTurn);
      return (Outcome.Measured) engine.measure().outcome();
    }
  }
}

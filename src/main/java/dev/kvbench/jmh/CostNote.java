package dev.kvbench.jmh;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.kvbench.model.Json;
import dev.kvbench.model.Metric;
import dev.kvbench.probe.Meter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.runner.IterationType;

/**
 * The true cost of a trial's measured passes, for the worker that runs JMH. JMH gives a state no
 * way to return figures, so they go to a file beside the store. Under plain JMH it does nothing.
 */
final class CostNote {
  private static final String FILE = "costs.json";

  private final Path storeDir;
  private final @Nullable Meter meter;
  private boolean counting;
  private long passes;

  CostNote(DataHome home) {
    storeDir = home.directory();
    meter = home.isLent() ? new Meter() : null;
  }

  static Map<Metric, Double> read(Path storeDir) throws IOException {
    return Json.MAPPER.readValue(storeDir.resolveSibling(FILE).toFile(), new TypeReference<>() {});
  }

  void enter(IterationParams iteration) {
    counting = meter != null && iteration.getType() == IterationType.MEASUREMENT;
  }

  void start() {
    if (counting) {
      requireNonNull(meter).start();
    }
  }

  void countPass() {
    if (counting) {
      passes++;
    }
  }

  /** Due while the store is still open. */
  void sample() {
    if (counting) {
      requireNonNull(meter).sample();
    }
  }

  void stop() throws IOException {
    if (counting) {
      requireNonNull(meter).stop();
      meter.sampleCache(storeDir);
    }
  }

  /** {@code storedBytes} is what each pass wrote. */
  void write(long entries, long storedBytes) throws IOException {
    if (meter != null) {
      meter.close();
      Files.writeString(
          storeDir.resolveSibling(FILE),
          Json.line(meter.costs((double) passes * entries, (double) passes * storedBytes)));
    }
  }
}

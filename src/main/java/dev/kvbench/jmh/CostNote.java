package dev.kvbench.jmh;

import static java.util.Objects.requireNonNull;

import dev.kvbench.model.Json;
import dev.kvbench.model.Metric;
import dev.kvbench.probe.Meter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.runner.IterationType;

/**
 * What a trial knows beyond its score, for the worker that runs JMH. JMH gives a state no way to
 * return figures, so they go to a file beside the store. Under plain JMH it does nothing.
 */
final class CostNote {
  private static final String FILE = "costs.json";

  /** {@code entries} is the sum over the measured calls of the benchmark. */
  record Content(
      Map<Metric, Double> figures, Map<String, String> settings, long calls, long entries) {}

  private final Path storeDir;
  private final @Nullable Meter meter;
  private final Map<Metric, Double> figures = new EnumMap<>(Metric.class);
  private Map<String, String> settings = Map.of();
  private boolean counting;
  private long calls;
  private long entries;

  CostNote(DataHome home) {
    storeDir = home.directory();
    meter = home.isLent() ? new Meter() : null;
  }

  static Content read(Path storeDir) throws IOException {
    return Json.MAPPER.readValue(storeDir.resolveSibling(FILE).toFile(), Content.class);
  }

  void add(Map<Metric, Double> more) {
    figures.putAll(more);
  }

  void setSettings(Map<String, String> effective) {
    settings = effective;
  }

  void enter(IterationParams iteration) {
    counting = meter != null && iteration.getType() == IterationType.MEASUREMENT;
  }

  void start() {
    if (counting) {
      requireNonNull(meter).start();
    }
  }

  void countCall(long itsEntries) {
    if (counting) {
      calls++;
      entries += itsEntries;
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

  /** {@code storedBytes} is what each call wrote. */
  void write(long storedBytes) throws IOException {
    if (meter != null) {
      meter.close();
      add(meter.costs((double) entries, (double) calls * storedBytes));
      Files.writeString(
          storeDir.resolveSibling(FILE), Json.line(new Content(figures, settings, calls, entries)));
    }
  }
}

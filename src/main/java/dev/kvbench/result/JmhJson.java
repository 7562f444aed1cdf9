package dev.kvbench.result;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kvbench.spec.Iterations;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Slice;
import dev.kvbench.text.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.util.ListStatistics;

/**
 * {@code jmh.json}: the bulk timings as JMH would have written them, with a round as a fork. So its
 * error is JMH's, 99.9% over pooled iterations, and not the interval of the other files.
 */
public final class JmhJson {
  private static final double[] PERCENTILES = {
    0, 50, 90, 95, 99, 99.9, 99.99, 99.999, 99.9999, 100
  };
  private static final double CONFIDENCE = 0.999;

  private JmhJson() {}

  public static void write(Results results, Path folder) throws IOException {
    AtomicFile.write(folder.resolve("jmh.json"), Json.pretty(benchmarks(results)));
  }

  public static List<ObjectNode> benchmarks(Results results) {
    return results.cells().stream()
        .filter(cell -> cell.ok() && cell.measured().get(0).iterations().containsKey(Metric.TIME))
        .map(cell -> benchmark(results, cell))
        .toList();
  }

  private static ObjectNode benchmark(Results results, CellResult result) {
    Iterations iterations = results.run().iterations();
    Conditions conditions = requireNonNull(result.conditions());
    Environment jvm = results.environmentOf(result);
    ObjectNode json =
        Json.MAPPER
            .createObjectNode()
            .put("jmhVersion", results.run().jmhVersion())
            .put("benchmark", conditions.benchmark())
            .put("mode", iterations.singleShot() ? "ss" : "avgt")
            .put("threads", result.cell().threads())
            .put("forks", result.measured().size())
            .put("jvm", "java")
            .putPOJO(
                "jvmArgs",
                Stream.concat(results.storeOf(result).jvmFlags().stream(), jvm.jvmArgs().stream())
                    .toList())
            .put("jdkVersion", jvm.javaVersion())
            .put("vmName", jvm.vmName())
            .put("vmVersion", jvm.vmVersion())
            .put("warmupIterations", iterations.warmup())
            .put("warmupTime", timeOf(iterations.windowMillis()))
            .put("warmupBatchSize", 1)
            .put("measurementIterations", iterations.measured())
            .put("measurementTime", timeOf(iterations.millis()))
            .put("measurementBatchSize", 1)
            .putPOJO("params", conditions.params());
    json.set("primaryMetric", metric(result, Metric.TIME));
    ObjectNode secondary = json.putObject("secondaryMetrics");
    if (result.has(Slice.WHOLE, Metric.SETTLE)) {
      secondary.set(Metric.SETTLE.toString(), metric(result, Metric.SETTLE));
    }
    return json;
  }

  private static String timeOf(long millis) {
    return (millis == 0 ? TimeValue.NONE : TimeValue.milliseconds(millis)).toString();
  }

  private static ObjectNode metric(CellResult result, Metric metric) {
    ListStatistics pooled = new ListStatistics();
    ArrayNode rawData = Json.MAPPER.createArrayNode();
    for (Outcome.Measured round : result.measured()) {
      ArrayNode fork = rawData.addArray();
      for (double nanos : round.iterations().getOrDefault(metric, List.of())) {
        fork.add(nanos / 1e6);
        pooled.addValue(nanos / 1e6);
      }
    }
    // Jackson writes a missing error as the string "NaN", as JMH does.
    ObjectNode json =
        Json.MAPPER
            .createObjectNode()
            .put("score", pooled.getMean())
            .put("scoreError", pooled.getMeanErrorAt(CONFIDENCE))
            .putPOJO("scoreConfidence", pooled.getConfidenceIntervalAt(CONFIDENCE));
    ObjectNode percentiles = json.putObject("scorePercentiles");
    for (double percentile : PERCENTILES) {
      percentiles.put(String.valueOf(percentile), pooled.getPercentile(percentile));
    }
    json.put("scoreUnit", "ms/op").set("rawData", rawData);
    return json;
  }
}

package dev.kvbench.imports;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.primitives.Doubles;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Limits;
import dev.kvbench.result.Environment;
import dev.kvbench.text.Counts;
import dev.kvbench.text.Names;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reads JMH's JSON, one result at a time: a file of samples may be larger than the heap. */
final class JsonEntries {
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(Limits.NESTING)
                  .maxStringLength(Limits.CHARACTERS)
                  .build())
          .build();
  private static final ObjectMapper MAPPER = new ObjectMapper(FACTORY);

  private JsonEntries() {}

  /** Lists that were joined end to end, as by {@code cat}, count as one. */
  static List<JmhEntry> read(Path file, BufferedReader text) throws IOException {
    List<JmhEntry> entries = new ArrayList<>();
    try (JsonParser json = MAPPER.createParser(text)) {
      for (JsonToken next = json.nextToken(); next != null; next = json.nextToken()) {
        if (next == JsonToken.START_ARRAY || next == JsonToken.END_ARRAY) {
          continue;
        }
        int line = json.currentTokenLocation().getLineNr();
        try {
          entries.add(entryOf(MAPPER.readTree(json)));
          JmhFile.mustNotExceedLimit(entries);
        } catch (BadInputException e) {
          throw new BadInputException("%s, line %s: %s".formatted(file, line, e.getMessage()));
        }
      }
    } catch (StreamConstraintsException e) {
      throw new BadInputException(
          "%s nests deeper than %s levels, or has a value of over %s characters; %s"
              .formatted(file, Limits.NESTING, Counts.format(Limits.CHARACTERS), JmhFile.REMEDY));
    } catch (JsonProcessingException e) {
      throw new BadInputException(
          "%s%s: its JSON breaks off or is damaged; restore the file, or run JMH again"
              .formatted(
                  file, e.getLocation() == null ? "" : ", line " + e.getLocation().getLineNr()));
    }
    return entries;
  }

  static JmhEntry entryOf(JsonNode result) {
    String benchmark = text(result, "benchmark");
    String mode = JmhEntry.modeOf(text(result, "mode"));
    Map<String, String> params = new TreeMap<>();
    result.path("params").forEachEntry((name, value) -> params.put(name, value.asText()));
    Map<String, Reading> secondary = new TreeMap<>();
    result
        .path("secondaryMetrics")
        .forEachEntry(
            (label, metric) ->
                secondary.put(JmhEntry.labelOf(benchmark, label), readingOf(metric)));
    return new JmhEntry(
        benchmark,
        mode,
        count(result, "threads"),
        params,
        count(result, "measurementBatchSize"),
        readingOf(result.path("primaryMetric")),
        secondary,
        forksOf(result.path("primaryMetric")),
        benchmark.startsWith("dev.kvbench.")
            && mode.equals("ss")
            && result.path("warmupIterations").asInt() == 0
            && result.path("measurementIterations").asInt() == 1,
        traitsOf(result));
  }

  private static Map<String, String> traitsOf(JsonNode result) {
    Map<String, String> traits = new LinkedHashMap<>();
    List<String> options =
        Environment.tuningIn(result.path("jvmArgs").valueStream().map(JsonNode::asText).toList());
    traits.put("JMH", result.path("jmhVersion").asText());
    traits.put(
        "JVM", (result.path("vmName").asText() + " " + result.path("vmVersion").asText()).strip());
    traits.put("JVM options", String.join(" ", options));
    for (String phase : List.of("warmup", "measurement")) {
      if (result.has(phase + "Iterations")) {
        traits.put(
            phase.equals("warmup") ? "Warm-up" : "Measurement",
            result.path(phase + "Iterations").asText()
                + " of "
                + result.path(phase + "Time").asText());
      }
    }
    traits.values().removeIf(String::isEmpty);
    return traits;
  }

  /** In sample mode an iteration is a list of values, each with its count. */
  private static List<Double> forksOf(JsonNode metric) {
    List<Double> forks = new ArrayList<>();
    boolean sampled = metric.has("rawDataHistogram");
    for (JsonNode fork : metric.path(sampled ? "rawDataHistogram" : "rawData")) {
      double sum = 0;
      double count = 0;
      for (JsonNode iteration : fork) {
        for (JsonNode point : sampled ? iteration : List.of(iteration)) {
          double weight = sampled ? number(point.path(1)) : 1;
          sum += weight * number(sampled ? point.path(0) : point);
          count += weight;
        }
      }
      if (count > 0) {
        forks.add(sum / count);
      }
    }
    return forks;
  }

  private static Reading readingOf(JsonNode metric) {
    if (!metric.has("score")) {
      throw missing("score");
    }
    return Reading.of(
        number(metric.path("score")),
        metric.has("scoreError") ? number(metric.path("scoreError")) : Double.NaN,
        text(metric, "scoreUnit"));
  }

  private static double number(JsonNode value) {
    if (value.isNull() || Numerals.isNoNumber(value.asText("?"))) {
      return Double.NaN;
    }
    Double number = Doubles.tryParse(value.asText());
    if (number == null) {
      throw new BadInputException(
          "this result has %s in place of a number; %s"
              .formatted(Names.brief(value.toString()), JmhFile.REMEDY));
    }
    return number;
  }

  private static int count(JsonNode result, String field) {
    return result.has(field)
        ? (int)
            Counts.parse(
                field, result.path(field).asText().replaceFirst("\\.0$", ""), Integer.MAX_VALUE)
        : 1;
  }

  private static String text(JsonNode parent, String field) {
    if (!parent.path(field).isTextual()) {
      throw missing(field);
    }
    return parent.path(field).asText().strip();
  }

  private static BadInputException missing(String field) {
    return new BadInputException(
        "this is no JMH result, having no '" + field + "'; " + JmhFile.REMEDY);
  }
}

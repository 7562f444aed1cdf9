package dev.kvbench.result.v2;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Migrates how a run of format 2 was asked for. Its question follows from its flags and its cells.
 */
final class Format2Runs {
  private final JsonNode results;

  private Format2Runs(JsonNode results) {
    this.results = results;
  }

  static void migrate(JsonNode results) {
    Format2Runs runs = new Format2Runs(results);
    JsonNode cells = results.path("cells");
    runs.migrate(results.path("run"), cells.valueStream().toList());
    for (JsonNode part : results.path("parts")) {
      runs.migrate(
          part.path("run"),
          part.path("cells").valueStream().map(place -> cells.path(place.asInt())).toList());
    }
    if (!results.path("parts").isEmpty() && results.path("run") instanceof ObjectNode merged) {
      merged
          .putArray("questions")
          .addAll(
              results
                  .path("parts")
                  .valueStream()
                  .flatMap(part -> part.path("run").path("questions").valueStream())
                  .distinct()
                  .toList());
    }
  }

  private void migrate(JsonNode saved, List<JsonNode> cells) {
    if (saved instanceof ObjectNode run) {
      run.put("strict", false).put("staggered", false).put("extended", false).putObject("inputs");
      run.putObject("excluded");
      run.putArray("questions")
          .addAll(questionsOf(run, cells.stream().map(result -> result.path("cell")).toList()));
      run.set("effort", effortOf(run));
      run.remove(List.of("budget", "precision", "baseline", "tuning"));
      if (run.path("warnings") instanceof ArrayNode texts) {
        run.putArray("warnings").addAll(texts.valueStream().map(this::warningOf).toList());
      }
    }
  }

  private static List<JsonNode> questionsOf(JsonNode run, List<JsonNode> cells) {
    List<JsonNode> questions = new ArrayList<>();
    JsonNode baseline = run.path("baseline");
    if (run.path("tuning").isObject()) {
      questions.add(
          of("tune")
              .put("store", baseline.path("store").asText())
              .set("search", run.path("tuning")));
    } else if (baseline.isObject()) {
      questions.add(
          of("gate")
              .put("baseline", baseline.path("store").asText())
              .put("percent", baseline.path("percent").asDouble())
              .put("enforced", baseline.path("gates").asBoolean()));
    }
    boolean smoketest = run.path("mode").asText().equals("smoketest");
    Map<String, Boolean> asked =
        ImmutableMap.of(
            "smoketest",
            smoketest,
            "projection",
            !smoketest && cells.stream().anyMatch(cell -> cell.path("settings").has("project")),
            "service-level",
            cells.stream().anyMatch(cell -> !cell.path("traffic").path("slo").isEmpty()),
            "recovery",
            !smoketest
                && !cells.isEmpty()
                && cells.stream()
                    .allMatch(cell -> cell.path("operation").asText().equals("recover")));
    Maps.filterValues(asked, Boolean.TRUE::equals)
        .keySet()
        .forEach(kind -> questions.add(of(kind)));
    return questions.isEmpty() ? List.of(of("rank")) : questions;
  }

  private static JsonNode effortOf(JsonNode run) {
    JsonNode budget =
        run.path("budget") instanceof ObjectNode saved
            ? of("budget").setAll(saved)
            : run.path("budget");
    if (run.path("precision") instanceof ObjectNode precision) {
      return of("precision").<ObjectNode>setAll(precision).set("limit", budget);
    }
    return budget.isObject() ? budget : of("rounds");
  }

  /** A warning was only text, so it is taken to be about the stores that it names. */
  private JsonNode warningOf(JsonNode text) {
    ObjectNode warning = JsonNodeFactory.instance.objectNode().set("text", text);
    ArrayNode ids = warning.putArray("stores");
    for (JsonNode store : results.path("stores")) {
      String name = store.path("family").asText().replaceFirst(" \\(.*", "");
      if (Pattern.compile("\\b" + Pattern.quote(name) + "\\b").matcher(text.asText()).find()) {
        ids.add(store.path("id"));
      }
    }
    return warning;
  }

  private static ObjectNode of(String kind) {
    return JsonNodeFactory.instance.objectNode().put("kind", kind);
  }
}

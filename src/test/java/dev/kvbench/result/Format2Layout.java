package dev.kvbench.result;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kvbench.text.Json;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * Puts the fields that format 3 regrouped back where format 2 had them, to show that none was lost.
 */
public final class Format2Layout {
  private Format2Layout() {}

  public static ObjectNode of(Results results) throws IOException {
    ObjectNode json = (ObjectNode) Json.MAPPER.readTree(Json.line(results));
    json.findParents("questions").forEach(run -> ungroup((ObjectNode) run));
    json.findValues("caveats")
        .forEach(
            levels ->
                levels.properties().forEach(level -> level.setValue(level.getValue().get(0))));
    for (int place = 0; place < results.cells().size(); place++) {
      ObjectNode cell = (ObjectNode) json.path("cells").get(place).path("cell");
      cell.set("options", Json.MAPPER.valueToTree(results.cells().get(place).cell().labels()));
      cell.remove("settings");
    }
    return json;
  }

  private static void ungroup(ObjectNode run) {
    JsonNode question = run.remove("questions").get(0);
    JsonNode effort = run.remove("effort");
    run.putNull("baseline").putNull("tuning").putNull("precision").putNull("budget");
    if (question.has("search")) {
      run.set("tuning", question.get("search"));
      run.putObject("baseline")
          .put("percent", 5.0)
          .put("gates", false)
          .set("store", question.get("store"));
    } else if (question.has("baseline")) {
      run.putObject("baseline")
          .setAll(
              Map.of(
                  "store",
                  question.get("baseline"),
                  "percent",
                  question.get("percent"),
                  "gates",
                  question.get("enforced")));
    }
    if (effort.has("limit")) {
      run.setAll(Map.of("precision", effort, "budget", effort.get("limit")));
    } else if (effort.has("seconds")) {
      run.set("budget", effort);
    }
    List<JsonNode> texts = run.path("warnings").findValues("text");
    run.putArray("warnings").addAll(texts);
  }
}

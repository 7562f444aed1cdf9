package dev.kvbench.result;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kvbench.model.Shard;

/** Fills in, in memory, the fields that a file may leave out. */
final class OptionalFields {
  private OptionalFields() {}

  static void fillIn(JsonNode results) {
    JsonNodeFactory nodes = JsonNodeFactory.instance;
    fillIn(results, "parts", nodes.arrayNode());

    fillInRun(results.path("run"));
    results.path("parts").forEach(part -> fillInRun(part.path("run")));
    results.path("stores").forEach(store -> fillIn(store, "bridge", nodes.textNode("")));
    for (JsonNode study : results.path("studies")) {
      fillIn(study, "charts", nodes.arrayNode());
      fillIn(study, "source", nodes.textNode(""));
      fillIn(study, "memoryCap", nodes.numberNode(0));
    }
    for (JsonNode result : results.path("cells")) {
      fillIn(result, "profile", nodes.textNode(""));
      fillIn(result.path("cell"), "traffic", nodes.nullNode());
      JsonNode traffic = result.path("cell").path("traffic");
      fillIn(traffic, "trace", nodes.nullNode());
      fillIn(result.path("cell").path("data"), "spread", nodes.nullNode());
      for (JsonNode sample : result.path("samples")) {
        if (sample.path("outcome").has("iterations")) {
          fillIn(sample.path("outcome"), "figures", nodes.objectNode());
          fillIn(sample.path("outcome"), "remark", nodes.textNode(""));
        }
      }
    }
  }

  private static void fillInRun(JsonNode run) {
    JsonNodeFactory nodes = JsonNodeFactory.instance;
    fillIn(run, "shard", nodes.textNode(Shard.WHOLE.toString()));
    fillIn(run, "floor", nodes.arrayNode());
    fillIn(run, "budget", nodes.nullNode());
    fillIn(run.path("iterations"), "warmupCapMillis", nodes.numberNode(0));
  }

  private static void fillIn(JsonNode parent, String field, JsonNode value) {
    if (parent instanceof ObjectNode object) {
      object.putIfAbsent(field, value);
    }
  }
}

package dev.kvbench.result;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** Brings the JSON of an earlier format version up to the current one, in memory. */
final class Migrations {
  private Migrations() {}

  static void upgrade(ObjectNode results) {
    if (results.path("formatVersion").intValue() == 1) {
      fromVersion1(results);
    }
  }

  /** Version 1 had only bulk passes, with no costs and no memory cap. */
  private static void fromVersion1(ObjectNode results) {
    for (JsonNode study : results.path("studies")) {
      if (study instanceof ObjectNode facts) {
        facts.put("memoryCap", 0).putArray("charts");
      }
    }
    for (JsonNode result : results.path("cells")) {
      if (result.path("cell") instanceof ObjectNode cell) {
        cell.putNull("traffic");
      }
      for (JsonNode sample : result.path("samples")) {
        if (sample.path("outcome") instanceof ObjectNode outcome && outcome.has("iterations")) {
          outcome.putObject("figures");
        }
      }
    }
    results.put("formatVersion", 2);
  }
}

package dev.kvbench.result.v2;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import java.util.List;
import java.util.Set;

/** Migrates the cells of format 2, which had settings and options in one map. */
final class Format2Cells {
  /** It stood before an option that had one of the reserved names. */
  static final String OPTION_PREFIX = "store.";

  /** The names that were kvbench's own in format 2. */
  static final ImmutableSet<String> RESERVED =
      ImmutableSet.copyOf(
          Splitter.on(' ')
              .split(
                  "read scan insert update readModifyWrite delete multiGet prefixScan deleteRange miss "
                      + "distribution hotKeys hotShare multiGetSize length minLength merge batchSize durability "
                      + "rate writer clients stage cache seconds ageSeconds series soak slo cacheBudget jvmFlags "
                      + "collector allocator compressible valueType dataOverCap dataOverMemory project workload "
                      + "trace dataFile write valueSizes part at projected"));

  private Format2Cells() {}

  static void migrate(JsonNode result) {
    if (result.path("cell") instanceof ObjectNode cell
        && cell.path("options") instanceof ObjectNode labels) {
      ObjectNode settings = cell.putObject("settings");
      ObjectNode options = cell.putObject("options");
      labels.forEachEntry(
          (label, value) -> {
            String name =
                label.startsWith(OPTION_PREFIX) ? label.substring(OPTION_PREFIX.length()) : label;
            (RESERVED.contains(label) ? settings : options)
                .set(RESERVED.contains(name) ? name : label, value);
          });
      fillInTraffic(cell.path("traffic"));
    }
    result.path("samples").forEach(Format2Cells::migrateSample);
    result.path("retried").forEach(Format2Cells::migrateSample);
  }

  /** The cause of a fault names its logs already. */
  static void migrateSample(JsonNode sample) {
    if (sample.path("outcome") instanceof ObjectNode outcome
        && Set.of("failed", "timeout").contains(outcome.path("status").asText())) {
      outcome.putIfAbsent("logs", outcome.arrayNode());
    }
    if (sample.path("outcome") instanceof ObjectNode outcome
        && outcome.path("status").asText().equals("ok")) {
      // RocksDB's rounding could put this just below zero.
      outcome
          .findParents("compacted")
          .forEach(
              figures -> {
                if (figures.path("compacted").asDouble() < 0) {
                  ((ObjectNode) figures).put("compacted", 0.0);
                }
              });
      ObjectNode breakdown = outcome.putObject("breakdown");
      breakdown.putArray("turns");
      breakdown.putObject("phases");
      breakdown.putObject("slowCalls");
    }
  }

  /** A file could leave out these fields, which then had their defaults. */
  private static void fillInTraffic(JsonNode saved) {
    if (saved instanceof ObjectNode traffic && traffic.path("mix") instanceof ObjectNode mix) {
      List.of("clients", "slo").forEach(name -> traffic.putIfAbsent(name, traffic.arrayNode()));
      List.of("timed", "soak")
          .forEach(name -> traffic.putIfAbsent(name, traffic.booleanNode(false)));
      List.of("hotKeys", "hotShare", "multiGetSize", "prefixLength", "rangeLength")
          .forEach(name -> mix.putIfAbsent(name, mix.numberNode(0)));
    }
  }
}

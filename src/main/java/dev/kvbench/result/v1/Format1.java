package dev.kvbench.result.v1;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Migrates the JSON of format 1 to format 2. It adds the missing fields, and changes no figure. */
public final class Format1 {
  /**
   * How that release described the levels that an OS crash can corrupt, and MVStore's retention.
   */
  private static final Set<String> CORRUPTIBLE =
      Set.of(
          "MDB_NOSYNC", "MDBX_UTTERLY_NOSYNC with MDBX_WRITEMAP", "NoSync", "WAL, synchronous=off");

  private static final String NO_RETENTION = "reused at once (retention time 0)";

  private static final String UNFAIR_ADAPTERS =
      "This run was measured by a release whose adapters differed. It may understate SQLite in traffic that reads and writes, and MapDB under commits. It may overstate LevelDB's lookups, Xodus under updates, MVStore's economy of space, and sled at durability commit.";
  private static final Pattern THEIR_LIBRARIES =
      Pattern.compile(".*:(sqlite-jdbc|mapdb|leveldbjni-all|xodus-environment|h2-mvstore|sled)");

  /** That release's short labels, and today's. */
  private static final ImmutableMap<String, String> LABELS =
      ImmutableMap.of(
          "LMDB BB",
          "LMDB (lmdbjava with ByteBuffer)",
          "LMDB DB",
          "LMDB (lmdbjava with Agrona)",
          "LMDB JNI",
          "LMDB (lmdbjni)",
          "LMDB JGL",
          "LMDB (LWJGL)",
          "Chronicle",
          "Chronicle Map");

  /** The first setting of a variant, which names its store. */
  private static final Pattern ORIGIN = Pattern.compile("This is (.+?)( with .*)?\\.");

  private Format1() {}

  /** {@code labelOf} gives the label that a store's own option has today. */
  public static void migrate(ObjectNode results, UnaryOperator<String> labelOf) {
    JsonNodeFactory nodes = JsonNodeFactory.instance;
    results.put("formatVersion", 2);
    fillIn(results, "parts", nodes.arrayNode());

    fillInRun(results.path("run"));
    results.path("parts").forEach(part -> fillInRun(part.path("run")));
    results.path("stores").forEach(Format1::fillInStore);
    if (results
            .path("stores")
            .valueStream()
            .anyMatch(store -> THEIR_LIBRARIES.matcher(store.path("library").asText()).matches())
        && results.path("run").path("warnings") instanceof ArrayNode warnings) {
      warnings.add(UNFAIR_ADAPTERS);
    }
    Set<String> mvStores =
        results
            .path("stores")
            .valueStream()
            .filter(store -> store.path("settings").toString().contains(NO_RETENTION))
            .map(store -> store.path("id").asText())
            .collect(Collectors.toSet());
    for (JsonNode study : results.path("studies")) {
      fillIn(study, "charts", nodes.arrayNode());
      fillIn(study, "source", nodes.textNode(""));
      fillIn(study, "memoryCap", nodes.numberNode(0));
    }
    for (JsonNode result : results.path("cells")) {
      relabel(result.path("cell"), results.path("stores"), labelOf);
      fillIn(result, "profile", nodes.textNode(""));
      fillIn(result.path("conditions"), "library", nodes.textNode(""));
      fillIn(result, "retried", nodes.arrayNode());
      // That release always set this, and a claim of lost writes must name it.
      fillIn(
          result.path("conditions"),
          "settings",
          mvStores.contains(result.path("cell").path("store").asText())
              ? nodes.objectNode().put("retentionTime", "0")
              : nodes.objectNode());
      fillIn(result.path("cell"), "traffic", nodes.nullNode());
      JsonNode traffic = result.path("cell").path("traffic");
      fillIn(traffic, "trace", nodes.nullNode());
      fillIn(result.path("cell").path("data"), "spread", nodes.nullNode());
      for (JsonNode sample : result.path("samples")) {
        if (sample.path("outcome").has("iterations")) {
          fillIn(sample.path("outcome"), "figures", nodes.objectNode());
          fillIn(sample.path("outcome"), "histograms", nodes.objectNode());
          fillIn(sample.path("outcome"), "remark", nodes.textNode(""));
          fillIn(sample.path("outcome"), "probes", nodes.arrayNode());
        }
      }
    }
  }

  /** A plug-in's option may have a name that a setting has taken since. */
  private static void relabel(JsonNode cell, JsonNode stores, UnaryOperator<String> labelOf) {
    List<String> declared =
        stores
            .valueStream()
            .filter(store -> store.path("id").equals(cell.path("store")))
            .flatMap(store -> store.path("options").valueStream())
            .map(option -> option.path("name").asText())
            .toList();
    for (String name : declared) {
      if (cell.path("options") instanceof ObjectNode labels
          && labels.has(name)
          && !name.equals(labelOf.apply(name))) {
        labels.set(labelOf.apply(name), labels.remove(name));
      }
    }
  }

  private static void fillInStore(JsonNode store) {
    JsonNodeFactory nodes = JsonNodeFactory.instance;
    ObjectNode caveats = nodes.objectNode();
    if (CORRUPTIBLE.contains(store.path("durabilities").path("process").asText())) {
      caveats.put("process", "osCrashCorrupts");
    }
    // That release named this cache even where table options had replaced it.
    if (store.path("settings") instanceof ArrayNode settings) {
      for (int place = 0; place < settings.size(); place++) {
        settings.set(
            place,
            settings.get(place).asText().replace("as a HyperClockCache;", "as block cache;"));
      }
    }
    rename(store);
    fillIn(store, "bridge", nodes.textNode(""));
    fillIn(store, "caveats", caveats);
    fillIn(store, "maxEntrySize", nodes.numberNode((64 << 20) + 65_536));
  }

  /**
   * Gives a store today's label and its family. A variant keeps the label that its user gave it.
   */
  private static void rename(JsonNode saved) {
    if (!(saved instanceof ObjectNode store
        && saved.path("settings") instanceof ArrayNode settings)) {
      return;
    }
    Matcher origin = ORIGIN.matcher(settings.path(0).asText());
    boolean variant = origin.matches();
    String old = variant ? origin.group(1) : store.path("label").asText();
    String label = Objects.requireNonNullElse(LABELS.get(old), old);
    if (variant) {
      settings.set(0, "This is " + label + origin.group().substring(origin.end(1)));
    } else {
      store.put("label", label);
    }
    store.put("family", label.startsWith("LMDB (") ? "LMDB" : label);
  }

  private static void fillInRun(JsonNode run) {
    JsonNodeFactory nodes = JsonNodeFactory.instance;
    fillIn(run, "shard", nodes.textNode("1/1"));
    fillIn(run, "floor", nodes.arrayNode());
    fillIn(run, "budget", nodes.nullNode());
    fillIn(run, "precision", nodes.nullNode());
    fillIn(run, "baseline", nodes.nullNode());
    fillIn(run, "versions", nodes.arrayNode());
    fillIn(run, "tuning", nodes.nullNode());
    fillIn(run.path("iterations"), "warmupCapMillis", nodes.numberNode(0));
  }

  private static void fillIn(JsonNode parent, String field, JsonNode value) {
    if (parent instanceof ObjectNode object) {
      object.putIfAbsent(field, value);
    }
  }
}

package dev.kvbench.result.v2;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Migrates the JSON of format 2 to format 3. It adds and regroups fields, and changes no figure.
 */
public final class Format2 {
  /** Work in which a library's set-up of format 2 gave worse figures than its present one. */
  private record Understated(String library, String work, Predicate<JsonNode> cell) {}

  private static final List<Understated> UNDERSTATED =
      List.of(
          new Understated("go:go.etcd.io/bbolt", "bbolt's commits", cell -> true),
          new Understated("crate:mdbx-sys", "libmdbx's random loads", cell -> true),
          new Understated("crate:mmdb", "mmdb's concurrent writers", Format2::hasThreads),
          new Understated("crate:sled", "sled's concurrent writers", Format2::hasThreads),
          new Understated("org.xerial:sqlite-jdbc", "SQLite's traffic", Format2::isTraffic),
          new Understated("org.mapdb:mapdb", "MapDB's traffic", Format2::isTraffic),
          new Understated(
              "org.rocksdb:rocksdbjni",
              "RocksDB's loads of large values",
              cell -> valueSize(cell) >= 4000),
          new Understated(
              "go:github.com/dgraph-io/badger/v4",
              "Badger's large values",
              cell -> valueSize(cell) >= 1024));

  /** The libraries whose adapters have changed. Their revision in a file is that file's format. */
  private static final Pattern SET_UP_ANEW =
      Pattern.compile(
          "(crate|go):.*|.*:(rocksdbjni|leveldbjni-all|leveldb|mapdb|h2-mvstore|sqlite-jdbc|xodus-environment)");

  private static final Pattern PURE_JAVA =
      Pattern.compile(".*:(leveldb|mapdb|h2-mvstore|xodus-environment|je)");

  /** The first setting of a variant, which lists its options. */
  private static final Pattern VARIANT =
      Pattern.compile("This is .+? with ([\\w.-]+=.*)\\.", Pattern.DOTALL);

  private Format2() {}

  /** {@code savedAs} is the format that the file had. */
  public static void migrate(ObjectNode results, int savedAs) {
    results.put("formatVersion", 3);
    results.path("stores").forEach(store -> migrateStore(store, savedAs));
    results
        .path("studies")
        .valueStream()
        .filter(JsonNode::isObject)
        .forEach(
            study ->
                ((ObjectNode) study)
                    .put("ownTraffic", study.path("name").asText().equals("custom")));
    results.path("cells").forEach(Format2Cells::migrate);
    Format2Runs.migrate(results);
    List<Understated> understated =
        UNDERSTATED.stream().filter(one -> !storesWith(results, one).isEmpty()).toList();
    if (!understated.isEmpty()
        && results.path("run").path("warnings") instanceof ArrayNode warnings) {
      ArrayNode ids =
          warnings
              .addObject()
              .put(
                  "text",
                  "An earlier release measured this run. These do better with the present set-up, so measure them again before you rule them out: "
                      + understated.stream()
                          .map(Understated::work)
                          .collect(Collectors.joining(", "))
                      + ".")
              .putArray("stores");
      understated.forEach(one -> storesWith(results, one).forEach(ids::add));
    }
  }

  /** The same for a line of a journal. */
  public static void migrateJournalEntry(JsonNode entry) {
    Format2Cells.migrateSample(entry.path("sample"));
  }

  private static List<String> storesWith(JsonNode results, Understated understated) {
    Set<String> ids =
        results
            .path("stores")
            .valueStream()
            .filter(store -> store.path("library").asText().equals(understated.library()))
            .map(store -> store.path("id").asText())
            .collect(Collectors.toSet());
    return results
        .path("cells")
        .valueStream()
        .map(result -> result.path("cell"))
        .filter(understated.cell())
        .map(cell -> cell.path("store").asText())
        .filter(ids::contains)
        .distinct()
        .toList();
  }

  private static boolean hasThreads(JsonNode cell) {
    return isTraffic(cell) && cell.path("threads").asInt() > 1;
  }

  private static boolean isTraffic(JsonNode cell) {
    return cell.path("traffic").isObject();
  }

  private static int valueSize(JsonNode cell) {
    return cell.path("data").path("valueSize").asInt();
  }

  /** The label that format 2 gave a store's own option. */
  public static String labelOf(String option) {
    return Format2Cells.RESERVED.contains(option) ? Format2Cells.OPTION_PREFIX + option : option;
  }

  private static void migrateStore(JsonNode saved, int savedAs) {
    if (saved instanceof ObjectNode store) {
      relabelLibmdbx(store);
      store
          .path("caveats")
          .properties()
          .forEach(level -> level.setValue(store.arrayNode().add(level.getValue())));
      store.put(
          "revision", SET_UP_ANEW.matcher(store.path("library").asText()).matches() ? savedAs : 1);
      ArrayNode traits = store.putArray("traits");
      if (PURE_JAVA.matcher(store.path("library").asText()).matches()) {
        traits.add("pureJava");
      }
      if (store.path("library").asText().endsWith(":h2-mvstore")) {
        traits.add("growsUnderWrites");
      }
      Matcher variant = VARIANT.matcher(store.path("settings").path(0).asText());
      store.put("variant", variant.matches() ? variant.group(1) : "");
    }
  }

  /** Format 2 named the language of its bridge, and not its own. */
  private static void relabelLibmdbx(ObjectNode store) {
    if (store.path("family").asText().equals("MDBX (Rust)")) {
      store.put("label", store.path("label").asText().replace("MDBX (Rust)", "libmdbx (C)"));
      store.put("family", "libmdbx (C)").put("bridge", "C");
    }
  }
}

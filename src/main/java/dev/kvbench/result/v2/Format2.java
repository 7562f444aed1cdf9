package dev.kvbench.result.v2;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Migrates the JSON of format 2 to format 3. It adds the missing fields, and changes no figure. */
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

  private Format2() {}

  public static void migrate(ObjectNode results) {
    results.put("formatVersion", 3);
    fillInRun(results.path("run"));
    results.path("parts").forEach(part -> fillInRun(part.path("run")));
    results.path("stores").forEach(Format2::relabelLibmdbx);
    String understated =
        UNDERSTATED.stream()
            .filter(one -> occursIn(results, one))
            .map(Understated::work)
            .collect(Collectors.joining(", "));
    if (!understated.isEmpty()
        && results.path("run").path("warnings") instanceof ArrayNode warnings) {
      warnings.add(
          "An earlier release measured this run. These do better with the present set-up, so measure them again before you rule them out: "
              + understated
              + ".");
    }
  }

  private static boolean occursIn(JsonNode results, Understated understated) {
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
        .anyMatch(
            cell -> ids.contains(cell.path("store").asText()) && understated.cell().test(cell));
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

  private static void fillInRun(JsonNode saved) {
    if (saved instanceof ObjectNode run) {
      run.put("strict", false).put("staggered", false).putObject("inputs");
    }
  }

  /** Format 2 named the language of its bridge, and not its own. */
  private static void relabelLibmdbx(JsonNode saved) {
    if (saved instanceof ObjectNode store && store.path("family").asText().equals("MDBX (Rust)")) {
      store.put("label", store.path("label").asText().replace("MDBX (Rust)", "libmdbx (C)"));
      store.put("family", "libmdbx (C)").put("bridge", "C");
    }
  }
}

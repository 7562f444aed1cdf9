package dev.kvbench.study;

import com.google.common.collect.Lists;
import com.google.common.primitives.Doubles;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.StoreOption;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.KeyType;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Order;
import dev.kvbench.spec.Plot;
import dev.kvbench.spec.Setting;
import dev.kvbench.spec.Settings;
import dev.kvbench.spec.ValueSizes;
import dev.kvbench.text.Counts;
import dev.kvbench.text.Names;
import dev.kvbench.text.Sizes;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Reads a study's TOML. A key, store or option that it does not know is an error. */
final class StudyFile {
  private static final List<String> KEYS =
      List.of(
          "question", "note", "sizeOnly", "ramShare", "memoryLimit", "charts", "variants", "cells");
  private static final List<String> DATA_KEYS =
      List.of("operations", "keys", "order", "valueSize", "entries", "threads");
  private static final List<String> BLOCK_KEYS =
      Stream.concat(
              DATA_KEYS.stream(),
              Stream.of(
                  "stores", "exceptStores", "trace", "data", "keyColumn", "traffic", "options"))
          .toList();

  private final Path file;
  private final Study.Origin origin;
  private final TomlFields top;
  private final StudyStores stores;
  private final Catalog catalog;

  private StudyFile(Path file, String toml, Study.Origin origin, Catalog catalog) {
    this.file = file;
    this.origin = origin;
    this.catalog = catalog;
    this.top = TomlFields.parse(file.toString(), toml);
    top.keysAmong("key", KEYS);
    this.stores = new StudyStores(catalog, top, file.resolveSibling(""));
  }

  /** It is named for its file, and the traces and data that it names lie beside that. */
  static Study parse(Path file, String toml, Study.Origin origin, Catalog catalog) {
    return new StudyFile(file, toml, origin, catalog).study();
  }

  private Study study() {
    top.mustHave("question");
    top.mustHave("cells");
    Study study =
        new Study(
            Studies.nameOf(file),
            top.single("question", String::strip).orElseThrow(),
            top.single("note", String::strip).orElse(""),
            top.single("sizeOnly", value -> StoreOption.Type.FLAG.check("sizeOnly", value))
                .map(Boolean::parseBoolean)
                .orElse(false),
            top.single("ramShare", StudyFile::share).orElse(1.0),
            top.single("memoryLimit", value -> Sizes.parseCap("memoryLimit", value)).orElse(0L),
            top.list("charts", Plot::parse),
            stores.variants(),
            top.tables("cells").stream().map(this::block).toList(),
            origin);
    for (Block block : study.blocks()) {
      if (study.sizeOnly() && !onlyWrites(block, study.charts())) {
        throw top.refusal(
            "sizeOnly", "sizeOnly is for bulk writes alone, with no charts; leave it out");
      }
    }
    stores.mustAllBeUsed(study.blocks());
    return study;
  }

  private Block block(TomlFields block) {
    block.keysAmong("key", BLOCK_KEYS);
    List<String> named = block.list("stores", stores::idOf);
    List<String> except = block.list("exceptStores", stores::idToLeaveOut);
    TomlFields given = block.table("options");
    StudyStores.Values values = stores.valuesOf(given, named, except);
    Map<String, List<String>> varied = values.settings();
    if (varied.containsKey(Settings.DATA_OVER_CAP.name())
        && (!top.has("memoryLimit") || block.has("entries") || block.has("trace"))) {
      throw given.refusal(
          Settings.DATA_OVER_CAP.name(),
          Settings.DATA_OVER_CAP.name()
              + " sizes the data by a cap; set memoryLimit, and no entries or trace");
    }
    String byMemory = Settings.DATA_OVER_MEMORY.name();
    if (varied.containsKey(byMemory)) {
      mustLack(block, List.of("entries", "trace", "data"), byMemory + " sizes generated data");
      if (top.has("memoryLimit")) {
        throw given.refusal(
            byMemory, byMemory + " ignores a cap; leave out memoryLimit, or use dataOverCap");
      }
    }
    Map<String, String> traffic = traffic(block.table("traffic"), varied);
    boolean replays = block.has("trace");
    return new Block(
        origin.equals(Study.Origin.SHIPPED) ? "" : block.where(),
        stores.withPlugIns(named, values.options().keySet()),
        except,
        replays ? List.of(Operation.REPLAY) : block.required("operations", StudyFile::operation),
        replays ? traces(block) : block.has("data") ? rows(block) : generated(block),
        block.list("threads", StudyFile::threads),
        traffic,
        varied,
        values.options());
  }

  /** A setting under {@code traffic} that has several values is added to {@code varied}. */
  private static Map<String, String> traffic(TomlFields table, Map<String, List<String>> varied) {
    Map<String, String> settings = new TreeMap<>();
    for (String key :
        table.keysAmong(
            "key",
            Lists.asList(
                Settings.WRITE,
                Settings.namesOf(Setting.Scope.TRAFFIC, Setting.Scope.WORKLOAD)
                    .toArray(String[]::new)))) {
      String name = Settings.named(key).name();
      List<String> values = table.list(key, Settings.named(key)::normalize);
      if (varied.containsKey(name) || settings.put(name, values.get(0)) != null) {
        throw table.refusal(key, "'" + name + "' is given twice in this block; remove one");
      }
      if (values.size() > 1) {
        varied.put(name, values);
      }
    }
    return settings;
  }

  private Block.Data rows(TomlFields block) {
    mustLack(
        block,
        List.of("keys", "valueSize", "entries"),
        "a data file brings its own keys and values");
    List<Order> orders = block.list("order", value -> Names.find("order", value, Order.class));
    Optional<String> keyColumn = block.single("keyColumn", String::strip);
    return new Block.Rows(
        block
            .single(
                "data",
                value ->
                    catalog.sources().find(file.resolveSibling(Studies.pathOf(value)), keyColumn))
            .orElseThrow(),
        orders.isEmpty() ? List.of(Order.RANDOM) : orders);
  }

  private static void mustLack(TomlFields block, List<String> keys, String why) {
    for (String key : keys) {
      if (block.has(key)) {
        throw block.refusal(key, why + "; leave out '" + key + "'");
      }
    }
  }

  private static Block.Data generated(TomlFields block) {
    mustLack(block, List.of("keyColumn"), "this block has no data file");
    return new Block.Generated(
        block.required("keys", KeyType::parse),
        block.required("order", value -> Names.find("order", value, Order.class)),
        block.required("valueSize", value -> ValueSizes.parse("valueSize", value)),
        block.list("entries", value -> Counts.parse("entries", value, DataShape.MAX_ENTRIES)));
  }

  private Block.Data traces(TomlFields block) {
    mustLack(
        block,
        Lists.asList("data", "keyColumn", DATA_KEYS.toArray(String[]::new)),
        "a trace brings its own operations and data");
    return new Block.Traces(
        block.list("trace", value -> file.resolveSibling(Studies.pathOf(value))));
  }

  private static Operation operation(String typed) {
    Operation operation = Names.find("operation", typed, Operation.class);
    if (operation == Operation.REPLAY) {
      throw new BadInputException(
          "replay needs a trace; write trace = \"FILE\" in place of operations");
    }
    return operation;
  }

  private static boolean onlyWrites(Block block, List<Plot> charts) {
    return block.operations().equals(List.of(Operation.WRITE)) && charts.isEmpty();
  }

  private static int threads(String typed) {
    return typed.equalsIgnoreCase("cores")
        ? Block.UP_TO_CORES
        : (int) Counts.parse("threads", typed, Settings.MAX_THREADS);
  }

  private static double share(String typed) {
    Double share = Doubles.tryParse(typed);
    if (share == null || !(share > 0 && share <= 1)) {
      throw new BadInputException(
          "ramShare cannot be '" + typed + "'; give a number above 0 and up to 1");
    }
    return share;
  }
}

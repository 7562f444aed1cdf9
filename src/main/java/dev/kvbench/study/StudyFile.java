package dev.kvbench.study;

import com.google.common.primitives.Doubles;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Cell;
import dev.kvbench.model.Counts;
import dev.kvbench.model.DataShape;
import dev.kvbench.model.KeyType;
import dev.kvbench.model.Names;
import dev.kvbench.model.Operation;
import dev.kvbench.model.Order;
import dev.kvbench.model.Plot;
import dev.kvbench.model.Sizes;
import dev.kvbench.model.StoreOption;
import dev.kvbench.model.ValueSizes;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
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
              Stream.of("stores", "exceptStores", "trace", "traffic", "options"))
          .toList();

  private final Path file;
  private final Study.Origin origin;
  private final Fields top;
  private final Entrants entrants;

  private StudyFile(Path file, String toml, Study.Origin origin, Catalog catalog) {
    this.file = file;
    this.origin = origin;
    this.top = Fields.parse(file.toString(), toml);
    top.keysAmong("key", KEYS);
    this.entrants = new Entrants(catalog, top);
  }

  /** It is named for its file, and the traces that it names lie beside that. */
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
            entrants.variants(),
            top.tables("cells").stream().map(this::block).toList(),
            origin);
    for (Block block : study.blocks()) {
      if (study.sizeOnly() && !onlyWrites(block, study.charts())) {
        throw top.refusal(
            "sizeOnly", "sizeOnly is for bulk writes alone, with no charts; leave it out");
      }
    }
    entrants.mustAllBeUsed(study.blocks());
    return study;
  }

  private Block block(Fields block) {
    block.keysAmong("key", BLOCK_KEYS);
    List<String> named = block.list("stores", entrants::idOf);
    List<String> except = block.list("exceptStores", entrants::idToLeaveOut);
    Fields given = block.table("options");
    Map<String, List<String>> options = entrants.options(given, named, except);
    if (options.containsKey(Cell.DATA_OVER_CAP)
        && (!top.has("memoryLimit") || block.has("entries") || block.has("trace"))) {
      throw given.refusal(
          Cell.DATA_OVER_CAP,
          Cell.DATA_OVER_CAP
              + " sizes the data by a cap; set memoryLimit, and no entries or trace");
    }
    Map<String, String> traffic = traffic(block.table("traffic"), options);
    boolean replays = block.has("trace");
    return new Block(
        origin.equals(Study.Origin.SHIPPED) ? "" : block.where(),
        entrants.withPlugIns(named, options.keySet()),
        except,
        replays ? List.of(Operation.REPLAY) : block.required("operations", StudyFile::operation),
        replays ? traces(block) : generated(block),
        block.list("threads", StudyFile::threads),
        traffic,
        options);
  }

  /** A list among the shared settings varies, and so joins the options. */
  private static Map<String, String> traffic(Fields table, Map<String, List<String>> options) {
    Map<String, String> settings = new TreeMap<>();
    for (String key : table.keysAmong("key", TrafficSettings.NAMES)) {
      String name = TrafficSettings.nameOf(key);
      List<String> values = table.list(key, value -> TrafficSettings.spell(name, value));
      if (options.containsKey(name) || settings.put(name, values.get(0)) != null) {
        throw table.refusal(key, "'" + name + "' is given twice in this block; remove one");
      }
      if (values.size() > 1) {
        options.put(name, values);
      }
    }
    return settings;
  }

  private static Block.Data generated(Fields block) {
    return new Block.Generated(
        block.required("keys", KeyType::parse),
        block.required("order", value -> Names.find("order", value, Order.class)),
        block.required("valueSize", value -> ValueSizes.parse("valueSize", value)),
        block.list("entries", value -> Counts.parse("entries", value, DataShape.MAX_ENTRIES)));
  }

  private Block.Data traces(Fields block) {
    for (String key : DATA_KEYS) {
      if (block.has(key)) {
        throw block.refusal(
            key, "a trace brings its own operations and data; leave out '" + key + "'");
      }
    }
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
        : (int) Counts.parse("threads", typed, Block.MAX_THREADS);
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

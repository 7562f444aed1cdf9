package dev.kvbench.study;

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
import dev.kvbench.model.Traffic;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseError;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;

/** Reads a study's TOML. A key that it does not know is an error, never ignored. */
final class StudyFile {
  private static final int MAX_THREADS = 1_024;

  private final String name;

  private StudyFile(String name) {
    this.name = name;
  }

  static Study parse(String name, String toml) {
    return new StudyFile(name).study(Toml.parse(toml));
  }

  private Study study(TomlParseResult file) {
    if (file.hasErrors()) {
      TomlParseError error = file.errors().get(0);
      throw refusal(error.position(), String.valueOf(error.getMessage()));
    }
    allowOnly(
        file,
        List.of("question", "note", "sizeOnly", "ramShare", "memoryLimit", "charts", "cells"));
    Study study =
        new Study(
            name,
            String.join(" ", required(file, "question", String::valueOf)),
            String.join(" ", optional(file, "note", String::valueOf)),
            optional(
                    file,
                    "sizeOnly",
                    value -> StoreOption.Type.FLAG.check("sizeOnly", value.toString()))
                .contains("true"),
            optional(file, "ramShare", StudyFile::share).stream().findFirst().orElse(1.0),
            optional(file, "memoryLimit", value -> Sizes.parseCap("memoryLimit", value.toString()))
                .stream()
                .findFirst()
                .orElse(0L),
            optional(file, "charts", value -> Plot.parse(value.toString())),
            required(file, "cells", StudyFile::table).stream().map(this::block).toList());
    if (study.memoryCap() == 0
        && study.blocks().stream()
            .anyMatch(block -> block.options().containsKey(Cell.DATA_OVER_CAP))) {
      throw refusal(null, Cell.DATA_OVER_CAP + " needs a cap; set memoryLimit");
    }
    return study;
  }

  private Study.Block block(TomlTable block) {
    allowOnly(
        block,
        List.of(
            "stores",
            "exceptStores",
            "operations",
            "keys",
            "order",
            "valueSize",
            "threads",
            "traffic",
            "options"));
    return new Study.Block(
        optional(block, "stores", String::valueOf),
        optional(block, "exceptStores", String::valueOf),
        required(
            block,
            "operations",
            value -> Names.find("operation", value.toString(), Operation.class)),
        required(block, "keys", value -> KeyType.parse(value.toString())),
        required(block, "order", value -> Names.find("order", value.toString(), Order.class)),
        required(
            block,
            "valueSize",
            value -> (int) Counts.parse("valueSize", value.toString(), DataShape.MAX_VALUE_SIZE)),
        optional(block, "threads", StudyFile::threads),
        traffic(block),
        options(block));
  }

  private Map<String, String> traffic(TomlTable block) {
    Map<String, String> settings = new TreeMap<>();
    for (TomlTable table : optional(block, "traffic", StudyFile::table)) {
      allowOnly(table, List.copyOf(Traffic.SETTINGS));
      table.keySet().forEach(key -> settings.put(key, String.valueOf(table.get(key))));
    }
    return settings;
  }

  private static int threads(Object value) {
    return value.equals("cores")
        ? Study.UP_TO_CORES
        : (int) Counts.parse("threads", value.toString(), MAX_THREADS);
  }

  private Map<String, List<String>> options(TomlTable block) {
    Map<String, List<String>> options = new TreeMap<>();
    for (TomlTable table : optional(block, "options", StudyFile::table)) {
      for (String option : table.keySet()) {
        options.put(
            option, required(table, option, value -> optionValue(option, value.toString())));
      }
    }
    return options;
  }

  private static String optionValue(String option, String value) {
    boolean count = option.equals(StoreOption.BATCH_SIZE) && !value.equals(Study.WHOLE_LOAD);
    return count ? String.valueOf(Counts.parse(option, value, Long.MAX_VALUE)) : value;
  }

  private static double share(Object value) {
    if (value instanceof Number share && share.doubleValue() > 0 && share.doubleValue() <= 1) {
      return share.doubleValue();
    }
    throw new BadInputException(
        "ramShare cannot be '" + value + "'; give a number above 0 and up to 1");
  }

  private static TomlTable table(Object value) {
    if (value instanceof TomlTable table) {
      return table;
    }
    throw new BadInputException(
        "'" + value + "' is not a table; write [[cells]] or options.name = value");
  }

  private void allowOnly(TomlTable table, List<String> keys) {
    for (String key : table.keySet()) {
      if (!keys.contains(key)) {
        throw refusal(
            table.inputPositionOf(List.of(key)),
            String.valueOf(Names.unknown("key", key, keys).getMessage()));
      }
    }
  }

  private <T> List<T> required(TomlTable table, String key, Function<Object, T> read) {
    List<T> values = optional(table, key, read);
    if (values.isEmpty()) {
      throw refusal(
          table.inputPositionOf(key), "'" + key + "' is missing or empty; give it a value");
    }
    return values;
  }

  /** A single value counts as a list of one. */
  private <T> List<T> optional(TomlTable table, String key, Function<Object, T> read) {
    Object value = table.get(key);
    try {
      return (value instanceof TomlArray list ? list.toList().stream() : Stream.ofNullable(value))
          .map(read)
          .toList();
    } catch (BadInputException e) {
      throw refusal(table.inputPositionOf(key), String.valueOf(e.getMessage()));
    }
  }

  private BadInputException refusal(@Nullable TomlPosition position, String problem) {
    return new BadInputException(
        "study " + name + (position == null ? "" : ", line " + position.line()) + ": " + problem);
  }
}

package dev.kvbench.study;

import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Counts;
import dev.kvbench.model.DataShape;
import dev.kvbench.model.KeyType;
import dev.kvbench.model.Names;
import dev.kvbench.model.Operation;
import dev.kvbench.model.Order;
import dev.kvbench.model.StudyFacts;
import java.util.List;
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
    allowOnly(file, List.of("question", "cells"));
    String question = required(file, "question", String::valueOf).get(0);
    List<TomlTable> blocks = required(file, "cells", StudyFile::table);
    return new Study(new StudyFacts(name, question), blocks.stream().map(this::block).toList());
  }

  private Study.Block block(TomlTable block) {
    allowOnly(block, List.of("stores", "operations", "keys", "order", "valueSize"));
    return new Study.Block(
        optional(block, "stores", String::valueOf),
        required(
            block,
            "operations",
            value -> Names.find("operation", value.toString(), Operation.class)),
        required(block, "keys", value -> KeyType.parse(value.toString())),
        required(block, "order", value -> Names.find("order", value.toString(), Order.class)),
        required(
            block,
            "valueSize",
            value -> (int) Counts.parse("valueSize", value.toString(), DataShape.MAX_VALUE_SIZE)));
  }

  private static TomlTable table(Object value) {
    if (value instanceof TomlTable table) {
      return table;
    }
    throw new BadInputException("cells are tables; start each with [[cells]]");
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

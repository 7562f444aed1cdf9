package dev.kvbench.model;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableSortedMap;
import java.util.Map;

/** One thing to measure. {@code options} holds the settings that the study varies. */
public record Cell(
    String study,
    String store,
    Operation operation,
    DataShape data,
    int threads,
    Map<String, String> options) {

  public Cell {
    options = ImmutableSortedMap.copyOf(options);
  }

  /** The write that makes this cell's data set. Cells with equal loads share one. */
  public Cell load() {
    return new Cell(study, store, Operation.WRITE, data, 1, options);
  }

  /** The options as sorted {@code name=value} pairs, joined by spaces. */
  public String optionsText() {
    return options.entrySet().stream()
        .map(option -> option.getKey() + "=" + option.getValue())
        .collect(joining(" "));
  }

  /** The data and the options, in words. */
  public String conditionsText() {
    return options.isEmpty() ? data.toString() : data + ", " + optionsText();
  }

  @Override
  public String toString() {
    return "%s %s (%s)".formatted(store, operation, conditionsText());
  }
}

package dev.kvbench.model;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.google.common.collect.ImmutableSortedMap;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One thing to measure.
 *
 * @param options the settings that the study varies
 * @param traffic null for a bulk pass, which goes through JMH
 */
public record Cell(
    String study,
    String store,
    Operation operation,
    DataShape data,
    int threads,
    Map<String, String> options,
    @JsonSetter(nulls = Nulls.SET) @Nullable Traffic traffic) {
  /**
   * Options that only tell cells apart: a mix's name, the data's size over a memory cap, and a
   * trace's name.
   */
  public static final String WORKLOAD = "workload";

  public static final String DATA_OVER_CAP = "dataOverCap";

  public static final String TRACE = "trace";

  public Cell {
    options = ImmutableSortedMap.copyOf(options);
  }

  /**
   * Whether the name means something to every cell, or to a CSV row, and so is no store's to use.
   */
  public static boolean isSetting(String name) {
    return Stream.of(
            Traffic.SETTINGS,
            CommonOptions.NAMES,
            Set.of(WORKLOAD, DATA_OVER_CAP, TRACE, DataShape.SPREAD, "write", "part", "at"))
        .flatMap(Collection::stream)
        .anyMatch(name::equalsIgnoreCase);
  }

  public static Cell bulk(
      String study,
      String store,
      Operation operation,
      DataShape data,
      Map<String, String> options) {
    return new Cell(study, store, operation, data, 1, options, null);
  }

  public Cell withData(DataShape other) {
    return new Cell(study, store, operation, other, threads, options, traffic);
  }

  /** The bulk write of this cell's data. */
  public Cell load() {
    return bulk(study, store, Operation.WRITE, data, traffic == null ? options : storeOptions());
  }

  /** The options that the store is opened with. */
  public Map<String, String> storeOptions() {
    Map<String, String> own = new TreeMap<>(options);
    own.keySet().removeAll(Set.of(WORKLOAD, DATA_OVER_CAP, TRACE, CommonOptions.JVM_FLAGS));
    if (traffic != null) {

      own.keySet().removeAll(Traffic.SETTINGS);
      own.put(CommonOptions.DURABILITY, traffic.durability().toString());
    }
    return own;
  }

  /** The most entries that its store may come to hold. */
  public long capacity() {
    return data.entries() + (recovers() ? data.entries() : traffic == null ? 0 : traffic.room());
  }

  /** Whether what is measured changes the store. */
  public boolean writes() {
    return traffic == null ? operation == Operation.WRITE : traffic.writes();
  }

  /** Whether its writer is killed, and what is measured is the store's return from that. */
  public boolean recovers() {
    return operation == Operation.RECOVER;
  }

  public String optionsText() {
    return OptionsText.of(options);
  }

  /** What tells it from others beyond the columns of a CSV row, or the parameters of JMH. */
  public Map<String, String> optionsAndSpread() {
    Map<String, String> all = new TreeMap<>(options);
    if (data.spread() != null) {
      all.put(DataShape.SPREAD, data.spread().toString());
    }
    return all;
  }

  public Optional<TraceFacts> trace() {
    return Optional.ofNullable(traffic).map(Traffic::trace);
  }

  public int longestKey() {
    return trace().map(TraceFacts::longestKey).orElse(data.keys().size());
  }

  public int largestValue() {
    return trace().map(TraceFacts::largestValue).orElse(data.valueSizes().largest());
  }

  /** How many operations a pass, or traffic that ends with its work, comes to. */
  public long operations() {
    if (traffic == null || !traffic.finite()) {
      return data.entries();
    }
    if (traffic.trace() != null) {
      return traffic.trace().operations();
    }
    // Only inserts and deletes bring it nearer its end: all entries in, or half of them gone.
    double gain =
        (traffic.mix().percentOf(Action.INSERT) - traffic.mix().percentOf(Action.DELETE)) / 100;
    return (long) Math.ceil(data.entries() / (gain > 0 ? gain : -2 * gain));
  }

  /** The data, the threads and the options, in words. */
  public String conditionsText() {
    return data
        + (threads == 1 ? "" : ", " + threads + " threads")
        + (options.isEmpty() ? "" : ", " + optionsText());
  }

  @Override
  public String toString() {
    return "%s %s (%s)".formatted(store, operation, conditionsText());
  }
}

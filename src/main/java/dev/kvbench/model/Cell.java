package dev.kvbench.model;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.google.common.base.Joiner;
import com.google.common.collect.ImmutableSortedMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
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
  /** Options that only tell cells apart: a mix's name, and the data's size over a memory cap. */
  public static final String WORKLOAD = "workload";

  public static final String DATA_OVER_CAP = "dataOverCap";

  public Cell {
    options = ImmutableSortedMap.copyOf(options);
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
    return bulk(study, store, Operation.WRITE, data, storeOptions());
  }

  /** The options that the store is opened with. */
  public Map<String, String> storeOptions() {
    Map<String, String> own = new TreeMap<>(options);
    if (traffic != null) {
      own.keySet().removeAll(Set.of(WORKLOAD, DATA_OVER_CAP));
      own.keySet().removeAll(Traffic.SETTINGS);
      own.put(StoreOption.DURABILITY, traffic.durability().toString());
    }
    return own;
  }

  /** The most entries that its store may come to hold. */
  public long capacity() {
    return data.entries() + (recovers() ? data.entries() : traffic == null ? 0 : traffic.room());
  }

  /** Whether its writer is killed, and what is measured is the store's return from that. */
  public boolean recovers() {
    return operation == Operation.RECOVER;
  }

  public String optionsText() {
    return text(options);
  }

  /** Options as sorted {@code name=value} pairs, joined by spaces. */
  public static String text(Map<String, String> options) {
    return Joiner.on(' ').withKeyValueSeparator('=').join(new TreeMap<>(options));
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

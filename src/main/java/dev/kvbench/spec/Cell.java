package dev.kvbench.spec;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.model.StoreOption;
import dev.kvbench.text.Counts;
import dev.kvbench.text.OptionsText;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * One thing to measure: a store, its data and a workload.
 *
 * @param labels the settings and store options that its study varies, as the CSV's options column
 *     has them
 */
public record Cell(
    String study,
    StoreSpec storeSpec,
    DataShape data,
    Workload workload,
    Map<String, String> labels) {
  public static Cell of(
      String study, String store, DataShape data, Workload workload, Map<String, String> labels) {
    return new Cell(
        study, StoreSpec.of(store, labels), data, workload, ImmutableSortedMap.copyOf(labels));
  }

  public static Cell bulk(
      String study, String store, Operation operation, DataShape data, Map<String, String> labels) {
    return of(study, store, data, BulkPass.of(operation, 1, data, labels), labels);
  }

  public String store() {
    return storeSpec.id();
  }

  public Operation operation() {
    return workload.operation();
  }

  public int threads() {
    return workload.threads();
  }

  public ValueContent content() {
    return ValueContent.of(labels);
  }

  public Cell withData(DataShape other) {
    return new Cell(study, storeSpec, other, workload, labels);
  }

  public Cell with(Workload other) {
    return new Cell(study, storeSpec, data, other, labels);
  }

  /** The cell whose job makes this one's data set. Its store is sized for this one. */
  public Cell load() {
    return with(workload.load());
  }

  /**
   * A bulk load of other data. It keeps the store's own options, which decide what its files hold.
   */
  public Cell loadOf(DataShape other) {
    return bulk(study, store(), Operation.WRITE, other, optionLabels());
  }

  /** Those of its labels that are a store's own options, as {@code bloomBits} is. */
  public Map<String, String> optionLabels() {
    return Maps.filterKeys(labels, Settings::isOptionLabel);
  }

  /** The others, which rivals have in common. */
  public Map<String, String> settingLabels() {
    return Map.copyOf(Maps.filterKeys(labels, name -> !Settings.isOptionLabel(name)));
  }

  /** Equal for the cells that can be measured on one data set. */
  public Object dataSetKey() {
    return workload.dataSetKey(this);
  }

  /** The most entries that its store may come to hold. */
  public long capacity() {
    return data.entries() + workload.addedEntries(data);
  }

  public Optional<String> whyUnsupportedBy(StoreFacts store) {
    if (workload.longestKey(data) > store.maxKeySize()) {
      return Optional.of(
          "%s takes keys of at most %s bytes".formatted(store.label(), store.maxKeySize()));
    }
    if (largestEntry() > store.maxEntrySize()) {
      return Optional.of(
          "%s takes at most %s bytes for a key and its value"
              .formatted(store.label(), Counts.format(store.maxEntrySize())));
    }
    if ("true".equals(storeSpec.options().get(StoreOption.COMPRESSION))
        && !store.hasOption(StoreOption.COMPRESSION)) {
      return Optional.of(store.label() + " has no compression");
    }
    return workload.whyUnsupportedBy(store);
  }

  /** Whether its keys come from a user's file. Nothing that is saved may show those. */
  public boolean holdsUsersData() {
    return data.keys().fromFile() || data.keys().fromTrace();
  }

  public long largestEntry() {
    return (long) workload.longestKey(data) + workload.largestValue(data);
  }

  public String labelsText() {
    return OptionsText.of(labels);
  }

  /** Its labels and, where values differ in size, their sizes. */
  public Map<String, String> labelsAndSpread() {
    Map<String, String> all = new TreeMap<>(labels);
    if (data.spread() != null) {
      all.put(DataShape.SPREAD, data.spread().toString());
    }
    return all;
  }

  /** The data, the threads and the labels, in words. */
  public String conditionsText() {
    return data
        + (threads() == 1 ? "" : ", " + threads() + " threads")
        + (labels.isEmpty() ? "" : ", " + labelsText());
  }

  @Override
  public String toString() {
    return "%s %s (%s)".formatted(store(), operation(), conditionsText());
  }

  @JsonValue
  CellJson toJson() {
    return CellJson.of(this);
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static Cell fromJson(CellJson json) {
    return of(json.study(), json.store(), json.data(), json.workload(), json.options());
  }
}

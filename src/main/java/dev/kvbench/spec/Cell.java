package dev.kvbench.spec;

import static dev.kvbench.spec.TrafficRules.require;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.collect.ImmutableSortedMap;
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
 * @param storeSpec has the store's own options
 * @param settings those of kvbench's settings that tell it from other cells of its study
 */
public record Cell(
    String study,
    StoreSpec storeSpec,
    DataShape data,
    Workload workload,
    Map<String, String> settings) {
  public static Cell of(
      String study,
      String store,
      DataShape data,
      Workload workload,
      Map<String, String> settings,
      Map<String, String> options) {
    return new Cell(
        study,
        StoreSpec.of(store, settings, options),
        data,
        workload,
        ImmutableSortedMap.copyOf(settings));
  }

  public static Cell bulk(
      String study,
      String store,
      Operation operation,
      DataShape data,
      Map<String, String> settings) {
    return of(study, store, data, BulkPass.of(operation, 1, data, settings), settings, Map.of());
  }

  /** Values for the options that its store declares. */
  public Map<String, String> options() {
    return storeSpec.options();
  }

  public Cell withOptions(Map<String, String> others) {
    return of(study, store(), data, workload, settings, others);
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

  /** Its traffic, generated or replayed. */
  public Optional<Traffic> traffic() {
    return workload.match(
        pass -> Optional.empty(),
        Optional::of,
        replay -> Optional.of(replay.traffic()),
        recovery -> Optional.empty());
  }

  /** Its writer, if that is killed or loses its power. */
  public Optional<CrashRecovery> crash() {
    return workload.match(
        pass -> Optional.empty(),
        traffic -> Optional.empty(),
        replay -> Optional.empty(),
        Optional::of);
  }

  public boolean cutsPower() {
    return crash().filter(CrashRecovery::cutsPower).isPresent();
  }

  public ValueContent content() {
    return ValueContent.of(settings);
  }

  public Cell withData(DataShape other) {
    return new Cell(study, storeSpec, other, workload, settings);
  }

  public Cell with(Workload other) {
    return new Cell(study, storeSpec, data, other, settings);
  }

  /** The cell whose job makes this one's data set. Its store is sized for this one. */
  public Cell load() {
    return with(workload.load());
  }

  /**
   * A bulk load of other data. It keeps the store's own options, which decide what its files hold.
   */
  public Cell loadOf(DataShape other) {
    return bulk(study, store(), Operation.WRITE, other, Map.of()).withOptions(options());
  }

  /** Its settings and options in one list, as the options column of a CSV file has them. */
  public Map<String, String> labels() {
    Map<String, String> all = new TreeMap<>(optionLabels());
    all.putAll(settings);
    return all;
  }

  /** Those of its labels that are options. */
  public Map<String, String> optionLabels() {
    Map<String, String> labels = new TreeMap<>();
    options()
        .forEach(
            (name, value) -> labels.put(Settings.isReserved(name) ? "store." + name : name, value));
    return labels;
  }

  /** Equal for the cells that can be measured on one data set. */
  public Object dataSetKey() {
    return workload.dataSetKey(this);
  }

  public Footprint footprint() {
    return workload.footprint(data);
  }

  /**
   * Whether its entry count is a setting of its own, and does not follow from memory or a trace.
   */
  public boolean setsEntries() {
    return !Settings.sizeByMemory(settings) && !data.keys().fromTrace();
  }

  /** The most entries that its store may come to hold. */
  public long capacity() {
    return data.entries() + footprint().addedEntries();
  }

  /** Refuses data, settings and work that do not go together. */
  public Cell checked() {
    content().check(data);
    require(
        Settings.PREFIX_BYTES.find(settings).isEmpty()
            || (data.keys().fromFile()
                && traffic().filter(own -> own.mix().has(Action.PREFIX_SCAN)).isPresent()),
        "--prefix-bytes is for prefix scans of your own data; add --data and --prefix-scan, or leave it out");
    workload.check(this);
    return this;
  }

  public Optional<String> whyUnsupportedBy(StoreFacts store) {
    if (footprint().longestKey() > store.maxKeySize()) {
      return Optional.of(
          "%s takes keys of at most %s bytes".formatted(store.label(), store.maxKeySize()));
    }
    if (largestEntry() > store.maxEntrySize()) {
      return Optional.of(
          "%s takes at most %s bytes for a key and its value"
              .formatted(store.label(), Counts.format(store.maxEntrySize())));
    }
    if ("true".equals(options().get(StoreOption.COMPRESSION))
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
    return (long) footprint().longestKey() + footprint().largestValue();
  }

  public String labelsText() {
    return OptionsText.of(labels());
  }

  /** Its labels and, where values differ in size, their sizes. */
  public Map<String, String> labelsAndSpread() {
    Map<String, String> all = labels();
    if (data.spread() != null) {
      all.put(DataShape.SPREAD, data.spread().toString());
    }
    return all;
  }

  /** The data, the threads and the labels, in words. */
  public String conditionsText() {
    return data
        + (threads() == 1 ? "" : ", " + threads() + " threads")
        + (labels().isEmpty() ? "" : ", " + labelsText());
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
    return of(
        json.study(), json.store(), json.data(), json.workload(), json.settings(), json.options());
  }
}

package dev.kvbench.spec;

import dev.kvbench.model.Capability;
import dev.kvbench.model.Durability;
import dev.kvbench.model.StoreFacts;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * What is done to a store. Each kind checks its settings and estimates its costs. Other packages
 * ask it these questions, and use {@link #match} where the kinds need different code.
 */
public sealed interface Workload permits BulkPass, Traffic, Replay, CrashRecovery {
  /** Calls the function for its kind. A new kind therefore breaks every caller at compile time. */
  <T> T match(
      Function<BulkPass, T> pass,
      Function<Traffic, T> traffic,
      Function<Replay, T> replay,
      Function<CrashRecovery, T> recovery);

  Operation operation();

  Durability durability();

  /** Whether the measured work changes the store. */
  boolean writes();

  /** Whether it needs a data set that no other work uses. */
  default boolean changesFiles() {
    return writes();
  }

  default Procedure procedure() {
    return new Procedure.AtRate(0, Procedure.Recording.WHOLE, Slo.NONE);
  }

  default List<Capability> needs() {
    return operation().needs();
  }

  /** Why a setting's flag would not change this workload, with the remedy; empty if it would. */
  Optional<String> whyIgnores(Setting<?> flagged);

  /** The figures by which {@code compare} judges it. */
  List<Metric> mainMetrics();

  /** Stores with equal keys are measured one after another, so that drift affects them alike. */
  default Object scheduleKey() {
    return this;
  }

  /** Its turns in a round that it shares with its rivals; none if it cannot be interrupted. */
  default List<Turn> turns(Iterations iterations, DataShape data) {
    return List.of();
  }

  /** The shortest time that a round can take, in seconds. */
  double leastSeconds(Iterations iterations);

  /** The seconds that a round of the cell is likely to take, without its JVM's start and load. */
  double likelySeconds(Cell cell, Iterations iterations, SpeedModel speeds);

  default int threads() {
    return 1;
  }

  /** The seconds for which it is measured; 0 if it ends when its work is done. */
  default double timeLimit() {
    return 0;
  }

  /** The same work, with its warm-up and its time limit set to 0. */
  default Workload untimed() {
    return this;
  }

  /** Refuses data that it cannot run on. */
  default void check(Cell cell) {}

  /** The labels that its cells have whether or not the study varies them. */
  default Map<String, String> labels() {
    return Map.of();
  }

  /** Whether a setting's flag is applied to it. */
  default boolean takes(Setting<?> flagged) {
    return whyIgnores(flagged).isEmpty();
  }

  default Optional<String> whyUnsupportedBy(StoreFacts store) {
    if (writes() && store.durabilityFor(durability()).isEmpty()) {
      return Optional.of(store.label() + " has no " + durability().inWords());
    }
    return needs().stream()
        .filter(need -> !store.has(need))
        .findFirst()
        .map(need -> store.label() + " " + need.lack());
  }

  /** The workload whose engine loads its data set. */
  default Workload load() {
    return this;
  }

  /** Equal for the cells that can be measured on one data set. */
  default Object dataSetKey(Cell cell) {
    return cell;
  }

  /** What a study shows of it, unless the study names its charts. The first ranks the stores. */
  default List<Plot> charts() {
    return Plot.OF_TRAFFIC;
  }

  Footprint footprint(DataShape data);
}

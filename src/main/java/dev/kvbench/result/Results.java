package dev.kvbench.result;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.google.common.collect.Lists;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Effort.Precision;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Mode;
import dev.kvbench.stats.Change;
import dev.kvbench.stats.Groups;
import dev.kvbench.stats.StoppingRule;
import dev.kvbench.text.Names;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Everything about a run: the content of {@code results.json}.
 *
 * @param environment of its first part, where it was merged
 * @param parts the runs that it was merged from; else none
 */
public record Results(
    int formatVersion,
    RunFacts run,
    Environment environment,
    List<StoreFacts> stores,
    List<StudyFacts> studies,
    List<CellResult> cells,
    List<RunPart> parts) {
  public static final int FORMAT_VERSION = 3;

  public StoreFacts store(String id) {
    return Names.find("store", id, stores, StoreFacts::id);
  }

  public StoreFacts storeOf(CellResult result) {
    return store(result.store());
  }

  /** The label of its store. */
  public String labelOf(CellResult result) {
    return storeOf(result).label();
  }

  /** A name of the store without its binding, if the run has no other store of that engine. */
  public String shorten(String name, StoreFacts store) {
    return stores.stream().filter(other -> other.family().equals(store.family())).count() == 1
            && store.label().startsWith(store.family() + " (")
        ? name.replace(store.label(), store.family())
        : name;
  }

  /** The label of a store, with its number if the run has other versions of it. */
  public String labelWithVersion(String id) {
    return labelAmong(store(id), Lists.transform(stores, StoreFacts::id));
  }

  /** The label of its store, with its number if these cells have other versions of it. */
  public String labelAmong(CellResult result, List<CellResult> rivals) {
    return labelAmong(storeOf(result), Lists.transform(rivals, CellResult::store));
  }

  private static String labelAmong(StoreFacts store, List<String> ids) {
    return ids.stream().anyMatch(other -> other.startsWith(store.id() + "@"))
        ? store.label() + " " + store.libraryVersion()
        : store.label();
  }

  /** The store that the run's question holds all others against. */
  public Optional<String> baseline() {
    return run.question().reference();
  }

  /** The one or two figures that say whether a cell got better or worse. */
  public List<Metric> mainMetricsOf(Cell cell) {
    return study(cell.study()).sizeOnly() ? List.of(Metric.DISK) : cell.workload().mainMetrics();
  }

  /** The native engines, with their versions, that a store's workers loaded. */
  public Set<String> enginesOf(String storeId) {
    return cells.stream()
        .filter(result -> result.store().equals(storeId))
        .flatMap(result -> Stream.ofNullable(result.conditions()))
        .map(Conditions::engine)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** A smoketest's times are noise, so nothing in its report is ordered or judged by them. */
  @JsonIgnore
  public boolean isBenchmark() {
    return run.mode() == Mode.BENCHMARK;
  }

  public StudyFacts study(String name) {
    return Names.find("study", name, studies, StudyFacts::name);
  }

  public boolean hasFaults() {
    return cells.stream().anyMatch(CellResult::failed);
  }

  /** Whether every cell has all its rounds, or a reason why not. A run that was stopped has not. */
  public boolean complete() {
    int[] rounds =
        roundsByCell(
            runs().stream().filter(part -> !(part.run().effort() instanceof Precision)).toList(),
            cells.size());
    return precisions().allMatch(Precision::ended)
        && IntStream.range(0, cells.size())
            .allMatch(
                place ->
                    cells.get(place).problem().isPresent()
                        || cells.get(place).samples().size() >= rounds[place]);
  }

  /** Whether it was merged without some shard of a run. */
  public boolean lacksAShard() {
    return Groups.of(
            parts, part -> List.of(part.run().unshardedCommand(), part.run().shard().count()))
        .stream()
        .anyMatch(
            shards ->
                Groups.of(shards, part -> part.run().shard()).size()
                    < shards.get(0).run().shard().count());
  }

  /**
   * The chance of error in a comparison. A run that stopped on its samples, or was extended after a
   * look at them, must allow for that.
   */
  public double alpha() {
    return stoppedOnSamples() || runs().stream().anyMatch(part -> part.run().extended())
        ? StoppingRule.REPORTED_ALPHA
        : Change.ALPHA;
  }

  /** Whether a precision chose its rounds, which then differ between its cells. */
  public boolean stoppedOnSamples() {
    return precisions().findAny().isPresent();
  }

  private Stream<Precision> precisions() {
    return runs().stream()
        .flatMap(
            part ->
                part.run().effort() instanceof Precision precision
                    ? Stream.of(precision)
                    : Stream.empty());
  }

  /** About how long one round of all cells took; 0 if the run did not record that. */
  public double secondsOfARound() {
    return cells.stream()
            .mapToDouble(
                result ->
                    result.measured().stream()
                        .mapToLong(round -> round.breakdown().millis())
                        .average()
                        .orElse(0))
            .sum()
        / 1e3;
  }

  /** The cells that have been reached. */
  public List<CellResult> started() {
    return cells.stream().filter(cell -> !cell.samples().isEmpty()).toList();
  }

  /** Its parts or, where it was not merged, itself. */
  public List<RunPart> runs() {
    return parts.isEmpty()
        ? List.of(new RunPart(run, environment, IntStream.range(0, cells.size()).boxed().toList()))
        : parts;
  }

  /** The places, in {@link #runs}, of those that measured a cell. */
  public List<Integer> runsOf(CellResult cell) {
    if (parts.isEmpty()) {
      return List.of(0);
    }
    int place = cells.indexOf(cell);
    return IntStream.range(0, parts.size())
        .filter(part -> parts.get(part).cells().contains(place))
        .boxed()
        .toList();
  }

  public Environment environmentOf(CellResult cell) {
    return parts.isEmpty() ? environment : parts.get(runsOf(cell).get(0)).environment();
  }

  /** The rounds that each cell is meant to have. */
  public static int[] roundsByCell(List<RunPart> parts, int cells) {
    int[] rounds = new int[cells];
    parts.forEach(part -> part.cells().forEach(place -> rounds[place] += part.run().rounds()));
    return rounds;
  }
}

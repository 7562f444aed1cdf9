package dev.kvbench.report;

import dev.kvbench.report.Scoreboard.Weight;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.result.StudyFacts;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Plot;
import dev.kvbench.spec.Settings;
import dev.kvbench.stats.Groups;
import dev.kvbench.text.OptionsText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Picks the columns of one scoreboard, from all studies that measured its data. */
final class Scoreboards {
  private final Results results;
  private final DataShape data;
  private final List<Scenario> traffic;
  private final List<Scoreboard.Column> columns = new ArrayList<>();
  private final List<String> sources = new ArrayList<>();

  private Scoreboards(Results results, DataShape data, List<Scenario> all) {
    this.results = results;
    this.data = data;
    this.traffic = all.stream().filter(one -> one.first().data().equals(data)).toList();
  }

  /** One for each choice of keys, order and value size: from the study with most cells for it. */
  static List<Scoreboard> of(Results results, List<Section> sections) {
    List<Panel> panels =
        sections.stream()
            .filter(section -> !section.study().sizeOnly())
            .flatMap(section -> section.panels().stream())
            .filter(Panel::comparesStores)
            // The sizes behind a projection run with cut caches, so they would rank stores wrongly.
            .filter(panel -> Settings.PROJECT.find(panel.fixed()).isEmpty())
            .toList();
    List<Scenario> traffic =
        sections.stream()
            .flatMap(section -> section.plotPanels().stream())
            .flatMap(panel -> panel.scenarios().stream())
            .filter(Scoreboards::isOrdinary)
            .toList();
    List<DataShape> shapes =
        Stream.concat(
                panels.stream().map(Panel::data), traffic.stream().map(one -> one.first().data()))
            .toList();
    List<Scoreboard> boards = new ArrayList<>();
    for (List<DataShape> alike : Groups.of(shapes, data -> data.withEntries(1))) {
      Optional<Panel> bulk =
          panels.stream()
              .filter(panel -> alike.contains(panel.data()))
              .max(Comparator.comparingInt(panel -> panel.cells().size()));
      boards.add(
          new Scoreboards(results, bulk.map(Panel::data).orElse(alike.get(0)), traffic)
              .board(bulk));
    }
    return boards;
  }

  /** Lookups or a mix on a warm store that fits in memory, by one thread or by the user's own. */
  private static boolean isOrdinary(Scenario scenario) {
    Cell cell = scenario.first();
    return cell.workload()
            .match(
                pass -> false,
                traffic ->
                    Set.of(Operation.READ_KEY, Operation.READ_MISS, Operation.MIXED)
                            .contains(cell.operation())
                        && (traffic.threads() == 1 || cell.study().equals(StudyFacts.CUSTOM))
                        && traffic.writer() == 0
                        && !traffic.cold(),
                replay -> true,
                recovery -> false)
        && !Settings.sizeByMemory(cell.labels())
        && !cell.workload().searches()
        && !cell.workload().soak();
  }

  private Scoreboard board(Optional<Panel> bulk) {
    bulk.ifPresent(this::addPasses);
    Optional<Scenario> lookups = first(Operation.READ_KEY);
    Optional<Scenario> mixed = first(Operation.MIXED).or(() -> first(Operation.REPLAY));
    if (columns.stream().noneMatch(column -> column.weight() == Weight.READS)) {
      lookups
          .flatMap(one -> add("readKey", Weight.READS, "time", one))
          .or(() -> mixed.flatMap(one -> add("hits", Weight.READS, "hit time", one)))
          .ifPresent(sources::add);
    }
    first(Operation.READ_MISS)
        .flatMap(one -> add("readMiss", Weight.MISSES, "time", one))
        .or(() -> mixed.flatMap(one -> add("misses", Weight.MISSES, "miss time", one)))
        .ifPresent(sources::add);
    Optional<Scenario> served = mixed.or(() -> lookups);
    mixed
        .filter(one -> one.first().workload().rate() == 0)
        .flatMap(one -> add("traffic", Weight.TRAFFIC, "time", one))
        .ifPresent(sources::add);
    traffic.stream()
        .filter(one -> one.first().workload().canRank(Metric.P99))
        .findFirst()
        .flatMap(one -> add("p99", Weight.P99, "p99", one))
        .ifPresent(sources::add);
    served
        .or(
            () ->
                bulk.map(
                    panel ->
                        new Scenario(
                            results,
                            panel.operations().get(0).toString(),
                            panel.comparisons().get(0))))
        .flatMap(one -> add("cpu", Weight.CPU, "cpu", one))
        .ifPresent(sources::add);
    List<String> notes = new ArrayList<>(bulk.map(Panel::notes).orElse(List.of()));
    bulk.map(Panel::fixed)
        .filter(options -> !options.isEmpty())
        .ifPresent(options -> notes.add("Bulk passes ran with " + OptionsText.of(options) + "."));
    if (!sources.isEmpty()) {
      boolean stronger =
          columns.stream()
              .flatMap(column -> column.compared().stream())
              .anyMatch(Scenario::ranStronger);
      notes.add(
          String.join("; ", sources)
              + "."
              + (stronger
                  ? " " + Scenario.STRONGER + " Ran at a stronger durability than the others."
                  : ""));
    }
    List<CellResult> cells =
        columns.stream()
            .flatMap(column -> column.compared().stream())
            .filter(result -> bulk.filter(panel -> panel.cells().contains(result)).isEmpty())
            .toList();
    Stream.of(
            CacheNote.difference(results, cells), new FairnessNotes(results).corruptionRisk(cells))
        .filter(note -> !note.isEmpty() && !notes.contains(note))
        .forEach(notes::add);
    return new Scoreboard(results, data, columns, notes);
  }

  private void addPasses(Panel panel) {
    for (Operation operation : panel.operations()) {
      Weight weight =
          operation.scans()
              ? Weight.SCANS
              : operation == Operation.WRITE ? Weight.WRITES : Weight.READS;
      columns.add(
          new Scoreboard.Column(
              operation.toString(), weight, Plot.parse("time"), panel.cellsOf(operation)));
    }
    if (panel.operations().contains(Operation.WRITE)) {
      columns.add(
          new Scoreboard.Column(
              "disk", Weight.DISK, Plot.parse("disk"), panel.cellsOf(Operation.WRITE)));
    }
  }

  private Optional<Scenario> first(Operation operation) {
    return traffic.stream().filter(one -> one.first().operation() == operation).findFirst();
  }

  /** Adds a column if any store has its figure, and says where that is from. */
  private Optional<String> add(String title, Weight weight, String figure, Scenario scenario) {
    Plot plot = Plot.parse(figure);
    if (!scenario.has(plot)) {
      return Optional.empty();
    }
    // Of a store that ran with several values of its own options, the one at its defaults.
    List<CellResult> compared =
        Groups.of(scenario.cells(), result -> result.cell().store()).stream()
            .flatMap(
                own ->
                    own.size() == 1 ? own.stream() : own.stream().filter(this::atDefaults).limit(1))
            .toList();
    if (compared.isEmpty()) {
      return Optional.empty();
    }
    columns.add(new Scoreboard.Column(title, weight, plot, compared));
    return Optional.of(
        "%s is from %s (%s)".formatted(title, scenario.first().study(), scenario.name()));
  }

  private boolean atDefaults(CellResult result) {
    return results.store(result.cell().store()).options().stream()
        .allMatch(
            option ->
                option
                    .defaultValue()
                    .equals(
                        result
                            .cell()
                            .storeSpec()
                            .options()
                            .getOrDefault(option.name(), option.defaultValue())));
  }
}

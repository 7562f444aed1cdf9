package dev.kvbench.result;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Effort;
import dev.kvbench.spec.Shard;
import dev.kvbench.stats.Groups;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Joins runs: the shards of one, runs of different studies, or runs of the very same cells, whose
 * rounds are then added up. No chart may mix cells that were not measured together.
 */
public final class Merge {

  private static final Warning SAME_SEED =
      new Warning(
          "Merged runs of the same work had one seed, so they repeat each other's data and order, and the intervals may be too narrow. Give each its own --seed.");

  /** A run, and what its user calls it. */
  public record Source(String name, Results results) {}

  private final List<Source> sources;
  private final Map<Cell, CellResult> cells = new LinkedHashMap<>();
  private final Map<Object, Source> measurerOf = new HashMap<>();
  private final SetMultimap<Object, Long> seedsOfPanels = HashMultimap.create();
  private final Set<Warning> warnings = new LinkedHashSet<>();

  private Merge(List<Source> sources) {
    this.sources = sources;
  }

  /** A missing shard would drop cells silently, so it is refused or, if allowed, gets a warning. */
  public static Results of(List<Source> given, boolean allowMissing) {
    List<Source> sources =
        given.stream()
            .sorted(Comparator.comparingInt(source -> source.results().run().shard().index()))
            .toList();
    MergeRules.check(sources);
    List<String> missing = MergeRules.missingShards(sources);
    if (!allowMissing && !missing.isEmpty()) {
      throw new BadInputException(missing.get(0));
    }
    Merge merge = new Merge(sources);
    missing.forEach(
        shard -> merge.warnings.add(new Warning("Figures are left out of this report: " + shard)));
    return merge.results();
  }

  private Results results() {
    // Shards got their panels in rotation, so reading them in rotation restores the original order.
    boolean sharded =
        sources.stream().allMatch(source -> source.results().run().shard().count() > 1);
    List<List<List<CellResult>>> panels = sources.stream().map(Merge::panelsOf).toList();
    int most = panels.stream().mapToInt(List::size).max().orElse(0);
    int step = sharded ? 1 : most;
    for (int from = 0; from < most; from += step) {
      for (int source = 0; source < sources.size(); source++) {
        for (List<CellResult> panel : panels.get(source).stream().skip(from).limit(step).toList()) {
          add(sources.get(source), panel);
        }
      }
    }
    List<RunPart> parts = parts();
    return new Results(
        Results.FORMAT_VERSION,
        facts(parts),
        parts.get(0).environment(),
        Groups.firsts(all(Results::stores), StoreFacts::id),
        studies(),
        List.copyOf(cells.values()),
        parts);
  }

  private void add(Source source, List<CellResult> panel) {
    Source earlier = measurerOf.putIfAbsent(panelOf(source, panel.get(0)), source);
    if (earlier != null) {
      MergeRules.checkPooling(earlier, source);
    }
    if (!seedsOfPanels.put(panelOf(source, panel.get(0)), source.results().run().seed())) {
      warnings.add(SAME_SEED);
    }
    panel.forEach(result -> cells.merge(result.cell(), result, Merge::pooled));
  }

  /** A cell that failed in either has failed. */
  private static CellResult pooled(CellResult earlier, CellResult later) {
    CellResult all = earlier.withRetried(later.retried());
    for (Sample sample : earlier.problem().isPresent() ? List.<Sample>of() : later.samples()) {
      all = all.with(new Sample(all.samples().size() + 1, sample.outcome()), later.conditions());
    }
    return all;
  }

  private List<RunPart> parts() {
    Map<Cell, Integer> places = new HashMap<>();
    cells.keySet().forEach(cell -> places.put(cell, places.size()));
    List<RunPart> parts = new ArrayList<>();
    for (Source source : sources) {
      List<CellResult> own = source.results().cells();
      for (RunPart part : source.results().runs()) {
        List<Integer> moved =
            part.cells().stream()
                .map(place -> requireNonNull(places.get(own.get(place).cell())))
                .toList();
        parts.add(new RunPart(part.run(), part.environment(), moved));
      }
    }
    return parts;
  }

  private RunFacts facts(List<RunPart> parts) {
    RunFacts first = parts.get(0).run();
    warnings.addAll(all(results -> results.run().warnings()));
    Map<String, String> inputs = new HashMap<>();
    parts.forEach(part -> inputs.putAll(part.run().inputs()));
    Map<String, String> excluded = new HashMap<>();
    parts.forEach(part -> excluded.putAll(part.run().excluded()));
    cells.keySet().forEach(cell -> excluded.remove(cell.store()));
    return new RunFacts(
        first.mode(),
        IntStream.of(Results.roundsByCell(parts, cells.size())).max().orElse(first.rounds()),
        first.iterations(),
        first.seed(),
        parts.stream().map(part -> part.run().unshardedCommand()).distinct().collect(joining("\n")),
        parts.stream()
            .map(part -> part.run().startedAt())
            .min(Comparator.naturalOrder())
            .orElseThrow(),
        first.kvbenchVersion(),
        first.jmhVersion(),
        Warning.joined(List.copyOf(warnings)),
        Shard.WHOLE,
        first.floor(),
        parts.stream().flatMap(part -> part.run().questions().stream()).distinct().toList(),
        new Effort.Rounds(),
        Groups.firsts(all(results -> results.run().versions()), VersionSeries::stores),
        parts.stream().anyMatch(part -> part.run().strict()),
        parts.stream().allMatch(part -> part.run().staggered()),
        parts.stream().anyMatch(part -> part.run().extended()),
        inputs,
        excluded);
  }

  /** A study that several commands ran parts of is repeated by all of them. */
  private List<StudyFacts> studies() {
    List<String> order = cells.keySet().stream().map(Cell::study).distinct().toList();
    return Groups.of(all(Results::studies), StudyFacts::name).stream()
        .map(
            alike ->
                alike
                    .get(0)
                    .withCommand(
                        alike.stream().map(StudyFacts::command).distinct().collect(joining("\n"))))
        .sorted(Comparator.comparingInt(study -> order.indexOf(study.name())))
        .toList();
  }

  private <T> List<T> all(Function<Results, List<T>> part) {
    return sources.stream().flatMap(source -> part.apply(source.results()).stream()).toList();
  }

  private static List<List<CellResult>> panelsOf(Source source) {
    return Groups.of(source.results().cells(), result -> panelOf(source, result));
  }

  private static Object panelOf(Source source, CellResult result) {
    return Shard.panelOf(result.cell(), source.results().study(result.cell().study()).sizeOnly());
  }
}

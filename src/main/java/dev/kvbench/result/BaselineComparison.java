package dev.kvbench.result;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Streams;
import dev.kvbench.spec.Baseline;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Metric;
import dev.kvbench.stats.GateRule;
import dev.kvbench.stats.Groups;
import dev.kvbench.stats.Rounds;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The stores of one run against its {@code --baseline}. */
public record BaselineComparison(
    Results results, Baseline baseline, List<BaselineChange> changes, List<OverallChange> overall) {

  /** Empty for a run without a baseline, and for a shard that got none of the gate's cells. */
  public static Optional<BaselineComparison> of(Results results) {
    Baseline baseline = results.run().baseline();
    if (baseline == null
        || (results.run().shard().count() > 1
            && Rivals.against(baseline.store(), results.cells(), CellResult::cell).isEmpty())) {
      return Optional.empty();
    }
    List<Rivals> groups = groupsOf(results);
    Multiset<Object> figures = HashMultiset.create();
    groups.forEach(
        rivals ->
            rivals
                .metrics(results)
                .forEach(
                    metric ->
                        figures.add(List.of(rivals.cells().get(0).cell().operation(), metric))));
    int means = (int) figures.entrySet().stream().filter(figure -> figure.getCount() > 1).count();
    GateRule rule = new GateRule(baseline.percent() / 100, results.alpha(), figures.size() + means);
    List<BaselineChange> changes = new ArrayList<>();
    for (Rivals rivals : groups) {
      rivals.metrics(results).forEach(metric -> changes.addAll(changesOf(rivals, metric, rule)));
    }
    List<OverallChange> overall =
        Groups.of(
                changes.stream().filter(change -> change.judgement().isPresent()).toList(),
                change ->
                    List.of(
                        change.next().cell().storeSpec(),
                        change.next().cell().operation(),
                        change.metric()))
            .stream()
            .filter(parts -> Groups.of(parts, part -> part.base().cell()).size() > 1)
            .map(parts -> OverallChange.of(parts, rule))
            .toList();
    return Optional.of(new BaselineComparison(results, baseline, changes, overall));
  }

  static List<Rivals> groupsOf(Results results) {
    Baseline baseline = results.run().baseline();
    return baseline == null
        ? List.of()
        : Rivals.against(baseline.store(), results.started(), CellResult::cell).stream()
            .map(Rivals::new)
            .toList();
  }

  /** A run that was stopped or lacks a shard cannot pass, and neither can a smoketest. */
  public GateRule.Verdict verdict() {
    if (overall.stream().anyMatch(OverallChange::regressed)) {
      return GateRule.Verdict.REGRESSED;
    }
    GateRule.Verdict verdict =
        GateRule.Verdict.ofAll(
            changes.stream().flatMap(change -> change.verdict().stream()).toList());
    return verdict == GateRule.Verdict.PASSED
            && (!results.complete() || results.lacksAShard() || !results.ranks())
        ? GateRule.Verdict.INCONCLUSIVE
        : verdict;
  }

  public List<BaselineChange> with(GateRule.Verdict verdict) {
    return changes.stream()
        .filter(change -> change.verdict().equals(Optional.of(verdict)))
        .toList();
  }

  /** That of its noisiest figure; infinite while one has no interval. */
  public double smallestDetectable() {
    return changes.stream()
        .flatMap(change -> change.judgement().stream())
        .mapToDouble(GateRule.Judgement::smallestDetectable)
        .max()
        .orElse(Double.POSITIVE_INFINITY);
  }

  private static List<BaselineChange> changesOf(Rivals rivals, Metric metric, GateRule rule) {
    Map<Cell, Rounds> rounds = rivals.rounds(metric);
    Map<Cell, GateRule.Judgement> judged = new HashMap<>();
    if (rounds.containsKey(rivals.cells().get(0).cell())) {
      Streams.forEachPair(
          rounds.keySet().stream().skip(1),
          rule
              .judge(
                  rounds.values().stream()
                      .map(own -> metric.higherIsBetter() ? own.inverse() : own)
                      .toList())
              .stream(),
          judged::put);
    }
    return rivals.cells().stream()
        .skip(1)
        .map(
            next ->
                new BaselineChange(
                    rivals, next, metric, Optional.ofNullable(judged.get(next.cell()))))
        .toList();
  }
}

package dev.kvbench.question.rank;

import dev.kvbench.comparison.Comparison;
import dev.kvbench.comparison.Leaders;
import dev.kvbench.comparison.Rivals;
import dev.kvbench.question.Analysis;
import dev.kvbench.question.Answer;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Question;
import dev.kvbench.stats.Groups;
import dev.kvbench.stats.StoppingRule;
import java.util.List;
import java.util.Optional;

/** It answers a run that asks nothing else. */
public final class RankAnalysis implements Analysis<Question.Rank> {
  @Override
  public Class<Question.Rank> type() {
    return Question.Rank.class;
  }

  @Override
  public List<CellResult> beaten(Results results, Rivals rivals, StoppingRule rule) {
    return rivals
        .mainComparison(results)
        .map(comparison -> comparison.beaten(rule))
        .orElse(List.of());
  }

  @Override
  public RankAnswer answer(Question.Rank question, Results results) {
    // The user's own mix leads a report that also has other studies.
    List<Rivals> all = Rivals.in(results);
    List<Rivals> own =
        all.stream()
            .filter(rivals -> results.study(rivals.cells().get(0).cell().study()).ownTraffic())
            .toList();
    List<List<CellResult>> panels =
        Groups.of(results.started(), result -> result.cell().study()).stream()
            .filter(
                study ->
                    !results.study(study.get(0).cell().study()).hasOwnCharts()
                        && !results.study(study.get(0).cell().study()).sizeOnly())
            .flatMap(study -> Rivals.panelsOf(study).stream())
            .filter(
                panel ->
                    Rivals.inPanel(panel).stream()
                        .anyMatch(rivals -> rivals.axis() == Comparison.Axis.STORE))
            .toList();
    Leaders leaders =
        own.isEmpty() && !panels.isEmpty()
            ? panels.stream()
                .map(panel -> byPresets(results, panel))
                .reduce(Leaders.NONE, Leaders::and)
            : Leaders.among(results, own.isEmpty() ? all : own);
    return new RankAnswer(
        results.complete() && !results.hasFaults() && leaders.decided(), leaders.winner());
  }

  /** Each preset must be decided, but only the main one names the winner. */
  private static Leaders byPresets(Results results, List<CellResult> panel) {
    List<Leaders> each =
        Preset.answered(panel).stream()
            .map(preset -> preset.mixOf(panel).orElseThrow())
            .map(
                mix ->
                    Leaders.in(
                        results,
                        new Comparison<>(
                            Comparison.Axis.STORE,
                            Metric.TIME,
                            results.alpha(),
                            Groups.of(panel, CellResult::store),
                            mix::timeOf),
                        mix::partsAmong))
            .toList();
    return each.isEmpty()
        ? Leaders.among(results, Rivals.inPanel(panel))
        : new Leaders(each.stream().allMatch(Leaders::decided), each.get(0).winners());
  }

  /** It recommends a store only if that won on every data set, or in every kind of traffic. */
  public record RankAnswer(boolean decided, Optional<String> store) implements Answer {}
}

package dev.kvbench.result;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import dev.kvbench.spec.Cell;
import dev.kvbench.stats.Estimate;
import dev.kvbench.stats.GateRule;
import dev.kvbench.stats.Rounds;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The geometric mean of one store's changes in one figure, over the cells that have it. It rests on
 * the rounds of them all, so it can show a regression that none of them shows alone. It cannot pass
 * them, since a mean can hide one that got worse.
 */
public record OverallChange(List<BaselineChange> parts, GateRule.Judgement judgement) {

  /** Each cell counts with equally many rounds. */
  static OverallChange of(List<BaselineChange> parts, GateRule rule) {
    List<List<Double>> costs = Lists.transform(parts, OverallChange::costsOf);
    int rounds = costs.stream().mapToInt(List::size).min().orElse(0);
    Rounds pooled = new Rounds(new TreeMap<>());
    costs.forEach(
        own ->
            own.subList(0, rounds)
                .forEach(cost -> pooled.byRound().put(pooled.byRound().size() + 1, cost)));
    Rounds ones = new Rounds(new TreeMap<>(Maps.transformValues(pooled.byRound(), any -> 1.0)));
    return new OverallChange(parts, rule.judge(List.of(ones, pooled)).get(0));
  }

  public BaselineChange first() {
    return parts.get(0);
  }

  public boolean regressed() {
    return judgement.verdict() == GateRule.Verdict.REGRESSED;
  }

  /** The store's figure over the baseline's. */
  public Estimate ratio() {
    return first().metric().higherIsBetter() ? judgement.cost().inverse() : judgement.cost();
  }

  public RatioRow row() {
    Cell cell = first().next().cell();
    return new RatioRow(
            new RowKey("", cell.operation().toString(), 0, "", 0, "", 0, ""),
            first().metric().toString(),
            cell.store(),
            first().base().store(),
            null,
            null,
            null,
            "")
        .with(ratio(), first().metric().higherIsBetter());
  }

  /** Its cost over the baseline's, in each round that both have. */
  private static List<Double> costsOf(BaselineChange change) {
    Map<Cell, Rounds> rounds = change.rivals().rounds(change.metric());
    return Streams.zip(
            requireNonNull(rounds.get(change.next().cell())).byRound().values().stream(),
            requireNonNull(rounds.get(change.base().cell())).byRound().values().stream(),
            (own, base) -> change.metric().higherIsBetter() ? base / own : own / base)
        .toList();
  }
}

package dev.kvbench.question.tune;

import dev.kvbench.comparison.Gate;
import dev.kvbench.question.Answer;
import dev.kvbench.result.CellResult;
import dev.kvbench.spec.Question;
import dev.kvbench.stats.Change;
import dev.kvbench.stats.Difference;
import java.util.List;
import java.util.Optional;

/**
 * The leader of a search against the defaults.
 *
 * @param confirmed by the goal; empty if one of the two has no figures
 * @param figures each figure on its own, which shows what a gain costs
 */
public record TuneAnswer(
    Question.Tune question,
    List<CellResult> defaults,
    List<CellResult> tuned,
    Optional<Change> confirmed,
    Gate figures,
    boolean complete)
    implements Answer {
  public Difference difference() {
    return confirmed.map(Change::difference).orElse(Difference.INCONCLUSIVE);
  }

  public boolean gains() {
    return difference() == Difference.BETTER;
  }

  @Override
  public boolean decided() {
    return complete && difference() != Difference.INCONCLUSIVE;
  }

  /** The tuned store if it gains, and the store as it is if it is shown not to. */
  @Override
  public Optional<String> store() {
    return difference() == Difference.INCONCLUSIVE
        ? Optional.empty()
        : Optional.of((gains() ? tuned : defaults).get(0).store());
  }
}

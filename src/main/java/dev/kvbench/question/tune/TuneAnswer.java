package dev.kvbench.question.tune;

import dev.kvbench.comparison.Gate;
import dev.kvbench.question.Answer;
import dev.kvbench.question.level.ServiceVerdicts;
import dev.kvbench.result.CellResult;
import dev.kvbench.spec.Goal;
import dev.kvbench.spec.Question;
import dev.kvbench.stats.Change;
import dev.kvbench.stats.Difference;
import dev.kvbench.stats.Verdict;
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
    Difference shown = confirmed.map(Change::difference).orElse(Difference.INCONCLUSIVE);
    return shown != Difference.BETTER || otherLevels() == Verdict.PASSED
        ? shown
        : otherLevels() == Verdict.FAILED ? Difference.WORSE : Difference.INCONCLUSIVE;
  }

  /** Less memory is a gain only if the rate and the limits on latency are still kept. */
  public Verdict otherLevels() {
    return question.search().goal() != Goal.MEMORY
        ? Verdict.PASSED
        : Verdict.ofAll(tuned.stream().filter(CellResult::ok).map(ServiceVerdicts::ofSpeed));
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

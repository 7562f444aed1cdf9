package dev.kvbench.question.gate;

import dev.kvbench.comparison.Gate;
import dev.kvbench.question.Answer;
import dev.kvbench.stats.Verdict;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a gate found.
 *
 * @param enforced whether its verdict decides the exit code
 * @param obstacle what keeps it from passing, whatever its figures show
 */
public record GateAnswer(Gate gate, boolean enforced, Optional<Obstacle> obstacle)
    implements Answer {
  public enum Obstacle {
    SMOKETEST,
    UNFINISHED,
    SHARD_MISSING,
    BASE_UNFINISHED,
    /** Of two runs. The new side may have been stopped by what it was to show. */
    NEW_UNFINISHED
  }

  public Verdict verdict() {
    return Verdict.ofAll(
        Stream.concat(
            Stream.of(gate.verdict()),
            obstacle
                .map(one -> one == Obstacle.NEW_UNFINISHED ? Verdict.FAILED : Verdict.INCONCLUSIVE)
                .stream()));
  }

  @Override
  public boolean decided() {
    return verdict() != Verdict.INCONCLUSIVE
        && !obstacle.equals(Optional.of(Obstacle.NEW_UNFINISHED));
  }

  @Override
  public int exitCode(boolean strict) {
    return enforced ? verdict().exitCode(strict) : 0;
  }
}

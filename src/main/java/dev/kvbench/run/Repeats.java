package dev.kvbench.run;

import dev.kvbench.diagnosis.EvictedRound;
import dev.kvbench.plan.RunState;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.Warning;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Metric;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Decides which rounds are measured again, and which cells may not take turns. No test here looks
 * at how fast a store was, since repeating slow rounds would flatter it.
 */
final class Repeats {
  /** A machine that spoils every attempt must not keep a run from ending. */
  private static final int MOST = 3;

  /** Of the time of its turns. */
  private static final double MOST_TIMER_STALLS = 0.01;

  private final RunState state;
  private final Set<Cell> measuredWhole = new HashSet<>();

  /** Those that read from storage in every attempt, as a store that bypasses the cache does. */
  private final Set<Cell> alwaysReads = new HashSet<>();

  private int repeats;

  Repeats(RunState state) {
    this.state = state;
  }

  boolean takesTurns(Cell cell) {
    return !state.experiment().turnsOf(cell).isEmpty() && !measuredWhole.contains(cell);
  }

  /** Those that stalled on a timer in their turns. They take no turns from now on. */
  List<Cell> findTimers(Map<Cell, Sampler.Attempt> attempts) {
    List<Cell> timers =
        attempts.keySet().stream()
            .filter(
                cell ->
                    takesTurns(cell)
                        && figures(attempts, cell)
                                .flatMap(own -> own.figure(Metric.TIMER_STALLS))
                                .orElse(0.0)
                            > MOST_TIMER_STALLS)
            .toList();
    measuredWhole.addAll(timers);
    return timers;
  }

  /** Why the round of these rivals must be measured again, if it must. */
  Optional<String> reason(Map<Cell, Sampler.Attempt> attempts, int round, Consumer<Warning> warn) {
    List<Cell> paused =
        attempts.entrySet().stream()
            .filter(one -> one.getValue().paused())
            .map(Map.Entry::getKey)
            .toList();
    List<Cell> evicted =
        attempts.keySet().stream()
            .filter(
                cell ->
                    shouldBeWarm(cell)
                        && figures(attempts, cell)
                            .filter(own -> EvictedRound.readMuch(cell, own))
                            .isPresent())
            .toList();
    if (!(paused.isEmpty() && evicted.isEmpty()) && repeats++ < MOST) {
      return Optional.of(
          paused.isEmpty()
              ? "%s had to read from storage, so round %s is measured again."
                  .formatted(evicted.get(0), round)
              : "The run was paused, so round %s of %s is measured again."
                  .formatted(round, paused.get(0)));
    }
    repeats = 0;
    alwaysReads.addAll(evicted);
    paused.stream()
        .limit(1)
        .forEach(
            cell ->
                warn.accept(
                    new Warning(
                        "The run was paused in every attempt at round %s of %s."
                            .formatted(round, cell),
                        List.of(cell.store()))));
    return Optional.empty();
  }

  private boolean shouldBeWarm(Cell cell) {
    return !alwaysReads.contains(cell) && state.expectsWarmCache(cell);
  }

  private static Optional<Outcome.Measured> figures(
      Map<Cell, Sampler.Attempt> attempts, Cell cell) {
    return Optional.ofNullable(attempts.get(cell))
        .map(attempt -> attempt.reply().outcome())
        .filter(Outcome.Measured.class::isInstance)
        .map(Outcome.Measured.class::cast);
  }
}

package dev.kvbench.run;

import com.google.common.collect.Comparators;
import dev.kvbench.plan.Experiment;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Turn;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Chooses the rivals that take turns together. The system writes out a file that has been dirty for
 * a while, and a stopped store's files age too. It would pay for dirtying their pages again, so a
 * group's turns must end before then.
 */
final class TurnGroups {
  /** One write-out is mostly another program's sync, which says nothing of the next round. */
  private static final int WRITE_OUTS_THAT_SHORTEN = 2;

  /** Smaller groups would give up turns for good, although the syncs may stop. */
  private static final Duration LEAST_LIMIT = Turn.MOST_UNSYNCED.dividedBy(2);

  private final Experiment experiment;
  private final Map<Cell, Duration> seenSpans = new HashMap<>();

  /** Each is measured whole once, because a repeat in turns often meets the next sync. */
  private final Set<Cell> spoiled = new HashSet<>();

  private Duration limit = Turn.MOST_UNSYNCED;
  private int writeOutsInARow;

  TurnGroups(Experiment experiment) {
    this.experiment = experiment;
  }

  /** The first of these, and as many others as fit beside it. */
  List<Cell> first(List<Cell> rivals) {
    if (spoiled.remove(rivals.get(0))) {
      return List.of(rivals.get(0));
    }
    List<Cell> group = new ArrayList<>();
    Duration sum = Duration.ZERO;
    for (Cell cell : rivals) {
      Duration span =
          Comparators.max(
              Turn.lengthOf(experiment.unsyncedTurnsOf(cell)),
              seenSpans.getOrDefault(cell, Duration.ZERO));
      if (group.isEmpty() || (!spoiled.contains(cell) && sum.plus(span).compareTo(limit) <= 0)) {
        group.add(cell);
        sum = sum.plus(span);
      }
    }
    return group;
  }

  /**
   * Takes note of how a group's turns ended. Returns whether those that did not finish their round
   * will take turns again, in smaller groups.
   */
  boolean learnFrom(WritebackWatch watch, Set<Cell> unfinished) {
    if (!watch.writtenOut()) {
      writeOutsInARow = 0;
      return false;
    }
    Map<Cell, Duration> spans = watch.spans();
    // How long a load takes is known only now. Such a group needed no other program to spoil it.
    boolean tooLong =
        spans.values().stream().reduce(Duration.ZERO, Duration::plus).compareTo(limit) > 0;
    if (!tooLong) {
      spoiled.addAll(unfinished);
      if (++writeOutsInARow < WRITE_OUTS_THAT_SHORTEN || limit.equals(LEAST_LIMIT)) {
        return false;
      }
      limit = LEAST_LIMIT;
    }
    spans.forEach((cell, span) -> seenSpans.merge(cell, span, Comparators::max));
    return tooLong;
  }
}

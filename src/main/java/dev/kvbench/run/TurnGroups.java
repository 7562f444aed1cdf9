package dev.kvbench.run;

import com.google.common.collect.Comparators;
import dev.kvbench.plan.Experiment;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Turn;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Chooses the rivals that take turns together. The system writes out a file that has been dirty for
 * a while, and a stopped store's files age too. It would pay for dirtying their pages again, so a
 * group's turns must end before then.
 */
final class TurnGroups {
  /** A machine that syncs all the time must not keep a run from ending. */
  private static final int MOST_SYNCS_IN_A_ROW = 3;

  private final Experiment experiment;
  private final Map<Cell, Duration> seenSpans = new HashMap<>();
  private Duration limit = Turn.MOST_UNSYNCED;
  private Duration longestUnsynced = Duration.ZERO;
  private int syncsInARow;

  TurnGroups(Experiment experiment) {
    this.experiment = experiment;
  }

  /** The first of these, and as many others as fit beside it. */
  List<Cell> first(List<Cell> rivals) {
    List<Cell> group = new ArrayList<>();
    Duration sum = Duration.ZERO;
    for (Cell cell : rivals) {
      Duration span =
          Comparators.max(
              Turn.lengthOf(experiment.unsyncedTurnsOf(cell)),
              seenSpans.getOrDefault(cell, Duration.ZERO));
      if (group.isEmpty() || sum.plus(span).compareTo(limit) <= 0) {
        group.add(cell);
        sum = sum.plus(span);
      }
    }
    return group;
  }

  /** Takes note of how a group's turns ended. Returns whether later groups must be shorter. */
  boolean learnFrom(WritebackWatch watch) {
    if (!watch.writtenOut()) {
      longestUnsynced = Comparators.max(longestUnsynced, watch.age());
      syncsInARow = 0;
      return false;
    }
    // Files have grown older than this before, so it was another program's sync, and may not recur.
    if (watch.age().compareTo(longestUnsynced) < 0 && ++syncsInARow <= MOST_SYNCS_IN_A_ROW) {
      return false;
    }
    seenSpans.putAll(watch.spans());
    // It may still have been such a sync, so one event at most halves the limit.
    limit =
        Comparators.min(
            limit, Comparators.max(watch.age().multipliedBy(9).dividedBy(10), limit.dividedBy(2)));
    return true;
  }

  /** The time that a group's turns may take. */
  Duration limit() {
    return limit;
  }
}

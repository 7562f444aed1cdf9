package dev.kvbench.run;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.primitives.Longs;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Budget;
import dev.kvbench.model.Counts;
import dev.kvbench.model.Durations;
import dev.kvbench.model.Limits;
import dev.kvbench.study.Catalog;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Fits a run to its budget. It gives up entries before rounds, down to a tenth of them, since
 * without rounds there is no verdict.
 *
 * @param plans the plan of a request
 * @param unscored the rounds that take time and give no sample
 */
record Budgeting(Request request, Budget budget, Function<Request, Plan> plans, int unscored) {
  private static final ImmutableList<Double> SCALES =
      ImmutableList.of(
          1.0, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.25, 0.2, 0.15, 0.1, 0.07, 0.05, 0.03, 0.02,
          0.01);

  private static final double TOLERANCE = 1.15;
  private static final double FEW_ENTRIES = 0.1;
  private static final int FEW_ROUNDS = 3;

  /** The seconds that the floor and the report take. */
  private static final double OUTSIDE_ROUNDS = 5;

  /** The plan that a pilot finds room for. */
  Plan afterPilot(Catalog catalog, WorkerProgram program, Path scratchParent)
      throws IOException, InterruptedException {
    // This refuses at once what no machine could do in the time.
    fit(Pace.Guess.IDEAL, secondsLeftOf(budget));
    System.out.println("Running a short pilot for --budget " + budget + ".");
    Pace pace = Pilot.fly(plans.apply(request), catalog, program, scratchParent);
    Request fitted = fit(pace, secondsLeftOf(budget) - OUTSIDE_ROUNDS);
    double scale = requireNonNull(fitted.budget()).scale();
    System.out.println(
        "The pilot chose %s%s."
            .formatted(
                request.entries().fixed()
                    ? ""
                    : Math.round(100 * scale)
                        + "% of the usual entries"
                        + (budget.fixedRounds() ? "" : " and "),
                budget.fixedRounds()
                    ? ""
                    : Counts.of(fitted.rounds(), "round")
                        + ", which the clock may revise after each"));
    return plans.apply(fitted);
  }

  /** The request with the entries and rounds that take {@code seconds} at that pace. */
  Request fit(Pace pace, double seconds) {
    Map<Double, Double> roundAt = new LinkedHashMap<>();
    for (double scale : request.entries().fixed() ? List.of(1.0) : SCALES) {
      Plan plan = plans.apply(request.fitted(scale, 1));
      roundAt.put(scale, new Timing(plan).estimate(plan.turns(), pace).toMillis() / 1e3);
    }
    double full = requireNonNull(roundAt.get(1.0));
    if (!budget.fixedRounds()
        && (request.entries().fixed() || fits(request.rounds(), full, seconds))) {
      int rounds = Math.min(Limits.ROUNDS, (int) Math.round(seconds / full) - unscored);
      if (rounds > 1) {
        return request.fitted(1, rounds);
      }
    }
    int fewest = budget.fixedRounds() ? request.rounds() : 1;
    for (int rounds = request.rounds(); rounds >= fewest; rounds--) {
      double least = rounds > Math.max(fewest, FEW_ROUNDS) ? FEW_ENTRIES : 0;
      for (Map.Entry<Double, Double> round : roundAt.entrySet()) {
        if (round.getKey() >= least && fits(rounds, round.getValue(), seconds)) {
          return request.fitted(round.getKey(), rounds);
        }
      }
    }
    Map.Entry<Double, Double> smallest =
        Collections.min(roundAt.entrySet(), Map.Entry.comparingByKey());
    if (fits(fewest, smallest.getValue(), seconds + (TOLERANCE - 1) * budget.seconds())) {
      return request.fitted(smallest.getKey(), fewest);
    }
    double needed = budget.seconds() - seconds + (fewest + unscored) * smallest.getValue();
    throw new BadInputException(
        "--budget %s is too short: %s of these cells would take %s or more; raise it, or narrow --study, --store or --operation"
            .formatted(
                budget, Counts.of(fewest, "round"), Durations.clock(Durations.ofSeconds(needed))));
  }

  /** The rounds that end nearest to the budget, once some have shown how long one takes. */
  static int roundsByClock(int done, double secondsEach, double secondsLeft, int unscored) {
    long more = Math.round(secondsLeft / secondsEach) - unscored;
    return (int) Longs.constrainToRange(done + more, done, Limits.ROUNDS);
  }

  /** A budget counts from the start of the JVM, as its user's clock does. */
  static double secondsLeftOf(Budget budget) {
    return budget.seconds() - ManagementFactory.getRuntimeMXBean().getUptime() / 1e3;
  }

  private boolean fits(int rounds, double secondsEach, double seconds) {
    return (rounds + unscored) * secondsEach <= seconds;
  }
}

package dev.kvbench.plan;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Limits;
import dev.kvbench.spec.Effort.Budget;
import dev.kvbench.spec.SpeedModel;
import dev.kvbench.text.Counts;
import dev.kvbench.text.Durations;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Fits a run to its budget. It cuts the entries, or else the seconds of traffic, to a tenth before
 * it cuts rounds, because a verdict needs rounds.
 *
 * @param experiments makes the experiment of a request
 * @param unscored the rounds that take time and give no sample
 */
public record BudgetFitter(
    Request request, Budget budget, Function<Request, Experiment> experiments, int unscored) {
  private static final ImmutableList<Double> SCALES =
      ImmutableList.of(
          1.0, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.25, 0.2, 0.15, 0.1, 0.07, 0.05, 0.03, 0.02,
          0.01);

  private static final double TOLERANCE = 1.15;
  private static final double FEW_ENTRIES = 0.1;
  private static final double FEW_SECONDS = 0.2;
  private static final int FEW_ROUNDS = 3;

  /** The request with the entries and rounds that take {@code seconds} at these speeds. */
  public Request fit(SpeedModel speeds, double seconds) {
    Map<Double, Double> roundAt = new LinkedHashMap<>();
    boolean onlyRounds = request.entries().fixed() && !request.budgetsSeconds();
    double largest = largestScale();
    for (double scale :
        onlyRounds ? List.of(1.0) : SCALES.subList(SCALES.indexOf(largest), SCALES.size())) {
      Experiment experiment = experiments.apply(request.fitted(scale, 1));
      roundAt.put(
          scale,
          new TimeEstimates(experiment).estimate(experiment.steps(), speeds).toMillis() / 1e3);
    }
    double full = requireNonNull(roundAt.get(largest));
    if (!budget.fixedRounds() && (onlyRounds || fits(request.wantedRounds(), full, seconds))) {
      int rounds = Math.min(Limits.ROUNDS, (int) Math.round(seconds / full) - unscored);
      if (rounds > 1) {
        return request.fitted(largest, rounds);
      }
    }
    int fewest = budget.fixedRounds() ? request.rounds() : 1;
    for (int rounds = request.wantedRounds(); rounds >= fewest; rounds--) {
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
        "--budget %s is too short: %s of this work would take %s or more; raise it, or narrow --study, --store or --operation"
            .formatted(
                budget, Counts.of(fewest, "round"), Durations.clock(Durations.ofSeconds(needed))));
  }

  /** More rounds in which all rivals take turns tell more than longer ones in which they cannot. */
  private double largestScale() {
    return SCALES.stream()
        .filter(scale -> request.budgetsSeconds() && scale >= FEW_SECONDS)
        .filter(scale -> experiments.apply(request.fitted(scale, 1)).turnsFit())
        .findFirst()
        .orElse(1.0);
  }

  private boolean fits(int rounds, double secondsEach, double seconds) {
    return (rounds + unscored) * secondsEach <= seconds;
  }
}

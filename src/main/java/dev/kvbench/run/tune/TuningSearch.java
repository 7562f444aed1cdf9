package dev.kvbench.run.tune;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.kvbench.plan.Experiment;
import dev.kvbench.plan.Request;
import dev.kvbench.plan.TuningRequest;
import dev.kvbench.question.tune.TuneAnalysis;
import dev.kvbench.question.tune.TuningRace;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Outcome;
import dev.kvbench.run.MeasuredSpeeds;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Effort.Budget;
import dev.kvbench.spec.Goal;
import dev.kvbench.spec.Tuning;
import dev.kvbench.stats.HeatScores;
import dev.kvbench.text.Counts;
import dev.kvbench.text.OptionsText;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Carries out a {@link TuningRace} in the part of the budget that the confirmation does not need.
 */
final class TuningSearch {

  /** The confirmation gets this share of the time, or its fewest rounds if they take longer. */
  private static final double CONFIRMING_SHARE = 0.25;

  private final TuningRequest asked;
  private final Function<Request, Experiment> experiments;
  private final TuningRace race;
  private final HeatScores<Map<String, String>> times = new HeatScores<>(TuningRace.DEFAULTS);
  private final HeatScores<Map<String, String>> disks = new HeatScores<>(TuningRace.DEFAULTS);
  private final Map<Map<String, String>, String> failures = new HashMap<>();

  TuningSearch(TuningRequest asked, Function<Request, Experiment> experiments) {
    this.asked = asked;
    this.experiments = experiments;
    this.race = new TuningRace(asked.space(), asked.request().seed());
  }

  /** {@code guess} is the seconds of one trial, until the clock knows better. */
  void run(Heats heats, double guess, int unscored) throws IOException, InterruptedException {
    Budget budget = asked.budget();
    double start = MeasuredSpeeds.uptimeSeconds();
    double share = CONFIRMING_SHARE * MeasuredSpeeds.secondsLeft(budget);
    int trials = 0;
    for (int number = 1; ; number++) {
      double each = trials == 0 ? guess : (MeasuredSpeeds.uptimeSeconds() - start) / trials;
      double confirming = Math.max(share, 2.0 * (asked.confirmingRounds() + unscored) * each);
      List<Map<String, String>> heat =
          race.next((long) ((MeasuredSpeeds.secondsLeft(budget) - confirming) / each));
      if (heat.isEmpty()) {
        return;
      }
      add(heat, heats.measure(experiments.apply(asked.heat(heat, number))));
      trials += heat.size() + 1;
      System.out.println(
          "Step %s: %s tried so far, of which %s leads."
              .formatted(
                  number,
                  Counts.of(race.ranking().size(), "setting"),
                  OptionsText.of(race.ranking().get(0))));
    }
  }

  private void add(List<Map<String, String>> heat, Map<String, List<CellResult>> byStore) {
    Map<Map<String, String>, List<CellResult>> cells = new LinkedHashMap<>();
    cells.put(TuningRace.DEFAULTS, requireNonNull(byStore.get(asked.subject().id())));
    heat.forEach(
        candidate ->
            cells.put(candidate, requireNonNull(byStore.get(asked.idOf(heat.indexOf(candidate))))));
    // Its log goes with the scratch folder.
    cells.forEach(
        (candidate, own) ->
            own.stream()
                .flatMap(result -> result.problem().stream())
                .filter(Outcome.Unmeasured::fault)
                .findFirst()
                .ifPresent(fault -> failures.put(candidate, fault.cause())));
    // The defaults stay, as all others are measured against them.
    if (asked.goal() == Goal.MEMORY) {
      heat.forEach(
          candidate ->
              TuneAnalysis.whyUnfit(requireNonNull(cells.get(candidate)))
                  .ifPresent(why -> failures.putIfAbsent(candidate, why)));
    }
    cells.keySet().removeAll(failures.keySet());
    race.add(heat, costsOf(cells, asked.goal()));
    times.add(costsOf(cells, asked.goal().atARate() ? Goal.P99 : Goal.THROUGHPUT));
    disks.add(costsOf(cells, Goal.DISK));
  }

  private static Map<Map<String, String>, Double> costsOf(
      Map<Map<String, String>, List<CellResult>> cells, Goal goal) {
    Map<Map<String, String>, Double> costs = new LinkedHashMap<>();
    cells.forEach(
        (candidate, own) ->
            TuneAnalysis.costOf(own, goal)
                .ifPresent(cost -> costs.put(candidate, cost.estimate().value())));
    return costs;
  }

  Tuning outcome(Heats heats) throws IOException, InterruptedException {
    Map<String, String> winner = race.ranking().get(0);
    Experiment heat = experiments.apply(asked.heat(List.of(winner), 0));
    List<String> defaults = linesOf(heats, heat, asked.subject().id());
    String file =
        linesOf(heats, heat, asked.idOf(0)).stream()
            .map(
                line ->
                    (defaults.isEmpty() || defaults.contains(line) ? "" : Tuning.CHANGED + "\n")
                        + line
                        + "\n")
            .collect(joining());
    List<Tuning.Trial> trials =
        race.ranking().stream()
            .map(
                one ->
                    new Tuning.Trial(
                        one,
                        race.scores().samplesOf(one),
                        race.scores().ratioOf(one).orElse(0.0),
                        times.ratioOf(one).orElse(0.0),
                        disks.ratioOf(one).orElse(0.0),
                        failures.getOrDefault(
                            one,
                            race.scores().ratioOf(one).isPresent()
                                ? ""
                                : "it or the defaults gave no figure")))
            .toList();
    return new Tuning(
        asked.goal(), asked.command(), race.size(), trials, winner, race.scores().noise(), file);
  }

  /** Those of the settings file that a store writes; none if it writes no such file. */
  private List<String> linesOf(Heats heats, Experiment heat, String store)
      throws IOException, InterruptedException {
    Cell like =
        heat.supported().stream()
            .filter(cell -> cell.store().equals(store))
            .findFirst()
            .orElseThrow();
    return asked.settingsFile().isEmpty()
        ? List.of()
        : heats.fileOf(heat, like, asked.settingsFile()).orElse("").lines().toList();
  }
}

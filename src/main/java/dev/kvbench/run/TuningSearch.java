package dev.kvbench.run;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.kvbench.model.BadInputException;
import dev.kvbench.model.SearchSpace;
import dev.kvbench.plan.BudgetFitter;
import dev.kvbench.plan.Experiment;
import dev.kvbench.plan.Request;
import dev.kvbench.plan.TimeEstimates;
import dev.kvbench.plan.TuningRace;
import dev.kvbench.plan.TuningRequest;
import dev.kvbench.probe.RunScratch;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.Tuning;
import dev.kvbench.run.process.WorkerProgram;
import dev.kvbench.spec.Budget;
import dev.kvbench.spec.Goal;
import dev.kvbench.spec.SpeedModel;
import dev.kvbench.stats.HeatScores;
import dev.kvbench.study.Catalog;
import dev.kvbench.study.UserFiles;
import dev.kvbench.text.Counts;
import dev.kvbench.text.OptionsText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Carries out a {@link TuningRace} in the part of the budget that the confirmation does not need.
 */
public final class TuningSearch {

  /** The confirmation gets this share of the time, or its fewest rounds if they take longer. */
  private static final double CONFIRMING_SHARE = 0.25;

  private final TuningRequest asked;
  private final Function<Request, Experiment> experiments;
  private final TuningRace race;
  private final HeatScores<Map<String, String>> times = new HeatScores<>(TuningRace.DEFAULTS);
  private final HeatScores<Map<String, String>> disks = new HeatScores<>(TuningRace.DEFAULTS);
  private final Map<Map<String, String>, String> failures = new HashMap<>();

  private TuningSearch(TuningRequest asked, Function<Request, Experiment> experiments) {
    this.asked = asked;
    this.experiments = experiments;
    this.race = new TuningRace(asked.space(), asked.request().seed());
  }

  /**
   * Searches, and returns the run that confirms the winner. A run that is resumed keeps its winner.
   *
   * @param program null for a dry run, which only says what would be searched
   */
  public static Optional<Request> confirmationOf(
      Request request,
      Goal goal,
      Catalog catalog,
      Function<String, SearchSpace> spaces,
      Setup setup,
      @Nullable WorkerProgram program)
      throws IOException, InterruptedException {
    try (RunScratch scratch = RunScratch.namedIn(setup.scratchParent(), Setup.SCRATCH_REMEDY)) {
      UserFiles files = new CompiledFiles(scratch);
      Function<Request, Experiment> experiments =
          one -> Experiment.of(one, catalog.stores(), files);
      TuningRequest asked = TuningRequest.of(request, goal, catalog, spaces, experiments);
      Optional<Tuning> saved = savedIn(setup, asked);
      if (saved.isPresent()) {
        return Optional.of(asked.confirmation(saved.get()));
      }
      // This refuses what the confirmation would, before the search has spent its time.
      try (Launch trial = Launch.of(asked.likeAll(0), catalog, setup, null)) {
        trial.refuseWhatCannotRun();
      }
      TuningSearch search = new TuningSearch(asked, experiments);
      if (program == null) {
        System.out.println(search.describe());
        return Optional.empty();
      }
      return Optional.of(search.fitAndRun(catalog, setup, program, scratch));
    }
  }

  private static Optional<Tuning> savedIn(Setup setup, TuningRequest asked) {
    if (!setup.resume()) {
      return Optional.empty();
    }
    Path out = setup.out();
    if (out == null) {
      throw new BadInputException("tune --resume needs the folder of the stopped run; add --out");
    }
    return RunFolder.savedIn(out)
        .map(
            results ->
                Optional.ofNullable(results.run().tuning())
                    .filter(tuning -> tuning.command().equals(asked.command()))
                    .orElseThrow(
                        () ->
                            new BadInputException(
                                "cannot resume "
                                    + out
                                    + ", which another command made; give another --out, or repeat its flags: "
                                    + results.run().command())));
  }

  private String describe() {
    return "kvbench tune: %s of %s for %s, within --budget %s\n%s"
        .formatted(
            Counts.of(race.size(), "setting"),
            asked.subject().label(),
            asked.goal(),
            asked.request().budget(),
            asked.space().entrySet().stream()
                .map(
                    option ->
                        "  "
                            + option.getKey()
                            + ": its default, "
                            + String.join(", ", option.getValue()))
                .collect(joining("\n")));
  }

  private Request fitAndRun(Catalog catalog, Setup setup, WorkerProgram program, RunScratch scratch)
      throws IOException, InterruptedException {
    Request all = asked.likeAll(race.wantedTrials());
    Budget budget = requireNonNull(all.budget());
    BudgetFitter fitter = new BudgetFitter(all, budget, experiments, setup.unscoredRounds());
    // The least is one heat of two, and the confirmation.
    BudgetFitter least =
        new BudgetFitter(
            asked.likeAll(2),
            new Budget(budget.seconds(), true, 1),
            experiments,
            setup.unscoredRounds());
    SpeedModel speeds = MeasuredSpeeds.of(least, catalog, program, setup);
    double seconds = MeasuredSpeeds.secondsLeft(budget);
    Budget fitted =
        Collections.min(
            List.of(
                requireNonNull(least.fit(speeds, seconds).budget()),
                requireNonNull(fitter.fit(speeds, seconds).budget())),
            Comparator.comparingDouble(Budget::scale));
    TuningSearch search = new TuningSearch(asked.scaled(fitted), experiments);
    System.out.println(describe());
    Experiment alone = experiments.apply(search.asked.heat(List.of(), 0));
    try (Heats heats = new Heats(alone, setup, program, scratch)) {
      search.run(
          heats,
          new TimeEstimates(alone).estimate(alone.steps(), speeds).toMillis() / 1e3,
          setup.unscoredRounds());
      return search.asked.confirmation(search.outcome(heats, asked.command()));
    }
  }

  /** {@code guess} is the seconds of one trial, until the clock knows better. */
  private void run(Heats heats, double guess, int unscored)
      throws IOException, InterruptedException {
    Budget budget = requireNonNull(asked.request().budget());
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
          "Heat %s: %s tried so far, of which %s leads."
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
                .ifPresent(
                    fault ->
                        failures.put(
                            candidate, fault.cause().replaceFirst(" \\(see logs/.*", ""))));
    cells.keySet().removeAll(failures.keySet());
    race.add(heat, costsOf(cells, asked.goal()));
    times.add(costsOf(cells, asked.goal() == Goal.P99 ? Goal.P99 : Goal.THROUGHPUT));
    disks.add(costsOf(cells, Goal.DISK));
  }

  private static Map<Map<String, String>, Double> costsOf(
      Map<Map<String, String>, List<CellResult>> cells, Goal goal) {
    Map<Map<String, String>, Double> costs = new LinkedHashMap<>();
    cells.forEach(
        (candidate, own) ->
            Tuning.costOf(own, goal)
                .ifPresent(cost -> costs.put(candidate, cost.estimate().value())));
    return costs;
  }

  private Tuning outcome(Heats heats, String command) throws IOException, InterruptedException {
    Map<String, String> winner = race.ranking().get(0);
    Experiment withWinner = experiments.apply(asked.heat(List.of(winner), 0));
    Optional<String> file =
        asked.settingsFile().isEmpty()
            ? Optional.empty()
            : heats.fileOf(
                withWinner,
                withWinner.supported().stream()
                    .filter(cell -> cell.store().equals(asked.idOf(0)))
                    .findFirst()
                    .orElseThrow(),
                asked.settingsFile());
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
        asked.goal(), command, race.size(), trials, winner, race.scores().noise(), file.orElse(""));
  }
}

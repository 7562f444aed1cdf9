package dev.kvbench.run.tune;

import static java.util.stream.Collectors.joining;

import dev.kvbench.model.BadInputException;
import dev.kvbench.model.SearchSpace;
import dev.kvbench.plan.BudgetFitter;
import dev.kvbench.plan.Experiment;
import dev.kvbench.plan.Request;
import dev.kvbench.plan.TimeEstimates;
import dev.kvbench.plan.TuningRequest;
import dev.kvbench.probe.Memory;
import dev.kvbench.probe.RunScratch;
import dev.kvbench.question.tune.TuningRace;
import dev.kvbench.run.Launch;
import dev.kvbench.run.MeasuredSpeeds;
import dev.kvbench.run.RunFolder;
import dev.kvbench.run.data.CompiledFiles;
import dev.kvbench.run.process.Setup;
import dev.kvbench.run.process.WorkerProgram;
import dev.kvbench.spec.Effort.Budget;
import dev.kvbench.spec.Goal;
import dev.kvbench.spec.Question;
import dev.kvbench.spec.SpeedModel;
import dev.kvbench.spec.Tuning;
import dev.kvbench.study.Catalog;
import dev.kvbench.study.UserFiles;
import dev.kvbench.text.Counts;
import dev.kvbench.text.StartCommand;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks what {@code tune} was asked, fits it to its budget, and starts its search. */
public final class TuningLaunch {

  private final TuningRequest asked;
  private final TuningRace race;
  private final Catalog catalog;
  private final Setup setup;
  private final Function<Request, Experiment> experiments;

  private TuningLaunch(
      TuningRequest asked,
      Catalog catalog,
      Setup setup,
      Function<Request, Experiment> experiments) {
    this.asked = asked;
    this.race = new TuningRace(asked.space(), asked.request().seed());
    this.catalog = catalog;
    this.setup = setup;
    this.experiments = experiments;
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
    setup.mustBeOutside(request.databases());
    try (RunScratch scratch = RunScratch.namedIn(setup.scratchParent(), Setup.SCRATCH_REMEDY)) {
      UserFiles files = new CompiledFiles(scratch, request.enoughRows());
      Function<Request, Experiment> experiments =
          one -> Experiment.of(one, catalog.stores(), files);
      TuningRequest asked =
          TuningRequest.of(
              goal == Goal.MEMORY
                  ? TuningRequest.forMemory(request, Memory.limit(), experiments)
                  : request,
              goal,
              catalog,
              spaces,
              experiments);
      TuningLaunch launch = new TuningLaunch(asked, catalog, setup, experiments);
      Optional<Tuning> saved = launch.saved();
      if (saved.isPresent()) {
        return Optional.of(asked.confirmation(saved.get()));
      }
      // This refuses what the confirmation would, before the search has spent its time.
      Tuning unchanged =
          new Tuning(goal, asked.command(), 1, List.of(), TuningRace.DEFAULTS, 0, "");
      try (Launch trial = Launch.of(asked.confirmation(unchanged), catalog, setup, null)) {
        trial.refuseWhatCannotRun();
      }
      if (program == null) {
        System.out.println(launch.describe());
        return Optional.empty();
      }
      return Optional.of(launch.search(program, scratch));
    }
  }

  private Optional<Tuning> saved() {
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
                Optional.ofNullable(
                        results.run().question() instanceof Question.Tune tune
                            ? tune.search()
                            : null)
                    .filter(tuning -> tuning.command().equals(asked.command()))
                    .orElseThrow(
                        () ->
                            new BadInputException(
                                "cannot resume "
                                    + out
                                    + ", which another command made; give another --out, or repeat its flags: "
                                    + StartCommand.typed(results.run().command()))));
  }

  private String describe() {
    return "kvbench tune: %s of %s for %s, within --budget %s\n%s"
        .formatted(
            Counts.of(race.size(), "setting"),
            asked.subject().label(),
            asked.goal(),
            asked.budget(),
            asked.space().entrySet().stream()
                .map(
                    option ->
                        "  "
                            + option.getKey()
                            + ": its default, "
                            + String.join(", ", option.getValue()))
                .collect(joining("\n")));
  }

  private Request search(WorkerProgram program, RunScratch scratch)
      throws IOException, InterruptedException {
    Request all = asked.withWorkOf(race.wantedTrials());
    Budget budget = all.effort().budget().orElseThrow();
    BudgetFitter wanted = new BudgetFitter(all, budget, experiments, setup.unscoredRounds());
    // The least is one heat of two, and the confirmation. A budget without room for that is
    // refused.
    BudgetFitter least =
        new BudgetFitter(
            asked.withWorkOf(2),
            new Budget(budget.seconds(), true, 1),
            experiments,
            setup.unscoredRounds());
    SpeedModel speeds = MeasuredSpeeds.of(least, catalog, program, setup);
    double seconds = MeasuredSpeeds.secondsLeft(budget);
    TuningRequest fitted =
        asked.scaled(
            Stream.of(least, wanted)
                .mapToDouble(fitter -> fitter.fit(speeds, seconds).scale())
                .min()
                .orElseThrow());
    System.out.println(describe());
    Experiment alone = experiments.apply(fitted.heat(List.of(), 0));
    try (Heats heats = new Heats(alone, setup, program, scratch)) {
      TuningSearch search = new TuningSearch(fitted, experiments);
      search.run(
          heats,
          new TimeEstimates(alone).estimate(alone.steps(), speeds).toMillis() / 1e3,
          setup.unscoredRounds());
      return fitted.confirmation(search.outcome(heats));
    }
  }
}

package dev.kvbench.run;

import com.google.common.base.Throwables;
import dev.kvbench.model.BadInputException;
import dev.kvbench.plan.BudgetFitter;
import dev.kvbench.plan.BudgetedRounds;
import dev.kvbench.plan.Experiment;
import dev.kvbench.plan.FixedRounds;
import dev.kvbench.plan.Plan;
import dev.kvbench.plan.PrecisionRounds;
import dev.kvbench.plan.Request;
import dev.kvbench.plan.RunState;
import dev.kvbench.plan.Step;
import dev.kvbench.probe.Machine;
import dev.kvbench.probe.MachineChecks;
import dev.kvbench.probe.RunScratch;
import dev.kvbench.result.Environment;
import dev.kvbench.result.JmhJson;
import dev.kvbench.result.Results;
import dev.kvbench.result.Warning;
import dev.kvbench.run.data.CompiledFiles;
import dev.kvbench.run.data.InputFiles;
import dev.kvbench.run.estimate.ResourceCheck;
import dev.kvbench.run.estimate.RunEstimate;
import dev.kvbench.run.process.JvmFlags;
import dev.kvbench.run.process.JvmStarter;
import dev.kvbench.run.process.MemoryCaps;
import dev.kvbench.run.process.OptionChecks;
import dev.kvbench.run.process.Setup;
import dev.kvbench.run.process.WorkerPool;
import dev.kvbench.run.process.WorkerProgram;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Effort;
import dev.kvbench.spec.Effort.Budget;
import dev.kvbench.spec.StoreSpec;
import dev.kvbench.stats.Groups;
import dev.kvbench.study.Catalog;
import dev.kvbench.study.UserFiles;
import dev.kvbench.text.Counts;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans a run, checks it against the machine and any saved run, and starts it. */
public final class Launch implements AutoCloseable {
  private final Setup setup;
  private final Optional<Path> out;
  private final Optional<Results> saved;
  private final Experiment experiment;
  private final MemoryCaps caps;
  private final RunScratch scratch;
  private final RunState state;
  private final Plan plan;
  private final RunEstimate estimate;
  private final Environment environment;

  private Launch(
      Setup setup,
      Optional<Path> out,
      Optional<Results> saved,
      Experiment experiment,
      MemoryCaps caps,
      RunScratch scratch,
      Catalog catalog)
      throws IOException, InterruptedException {
    this.scratch = scratch;
    this.setup = setup;
    this.out = out;
    this.saved = saved;
    this.experiment = experiment;
    this.caps = caps;
    this.environment = Machine.describe(setup.scratchParent());
    this.state = new RunState(experiment, environment);
    state.setInputs(InputFiles.digestsOf(experiment));
    saved.ifPresent(
        earlier -> {
          ResumeCheck.refuseAny(
              earlier,
              state.results(),
              experiment.request().extendsRun(earlier),
              out.orElseThrow());
          state.resume(earlier);
        });
    this.plan = plan();
    List<Warning> ofStores = new ArrayList<>();
    for (Cell cell : Groups.firsts(experiment.supported(), Cell::storeSpec)) {
      StoreSpec store = experiment.storeSpecOf(cell);
      List<String> texts =
          store.library().shipped()
              ? catalog.warningsOf(store)
              : OptionChecks.warningsOf(store, experiment.storeOf(cell), scratch);
      texts.forEach(text -> ofStores.add(new Warning(text, List.of(cell.store()))));
    }
    Stream<Warning> ofMachine =
        MachineChecks.Condition.warningsOf(MachineChecks.check(setup.scratchParent())).stream()
            .map(Warning::new);
    this.estimate =
        new RunEstimate(
            experiment,
            state.stepsLeft(),
            setup,
            Warning.joined(Stream.concat(ofStores.stream(), ofMachine).toList()));
  }

  /**
   * Plans the run. It writes only what it makes of the user's traces and data files, which {@link
   * #close} removes.
   *
   * @param program runs the pilot that a budget needs; null for a dry run, which has none
   */
  public static Launch of(
      Request request, Catalog catalog, Setup setup, @Nullable WorkerProgram program)
      throws IOException, InterruptedException {
    setup.mustBeOutside(request.databases());
    Optional<Path> out =
        Optional.ofNullable(setup.out())
            .or(() -> setup.resume() ? DefaultFolders.toResume(request) : Optional.empty());
    if (!setup.resume()) {
      out.ifPresent(RunFolder::mustBeVacant);
    }
    setup.checkKeptData();
    Optional<Results> saved = out.flatMap(RunFolder::savedIn);
    RunScratch scratch = RunScratch.namedIn(setup.scratchParent(), Setup.SCRATCH_REMEDY);
    MemoryCaps caps = null;
    try {
      UserFiles files = new CompiledFiles(scratch, request.enoughRows());
      Function<Request, Experiment> experiments =
          asked -> Experiment.of(asked, catalog.stores(), files);
      Experiment experiment = experiments.apply(saved.map(request::asSaved).orElse(request));
      Optional<Budget> budget = request.effort().budget();
      if (budget.isPresent() && saved.isEmpty() && program != null) {
        experiment =
            MeasuredSpeeds.fit(
                new BudgetFitter(request, budget.get(), experiments, setup.unscoredRounds()),
                catalog,
                program,
                setup);
      }
      caps = capsOf(experiment, setup);
      return new Launch(
          setup,
          out,
          saved,
          ResourceCheck.runnable(experiment, setup, caps),
          caps,
          scratch,
          catalog);
    } catch (BadInputException refusal) {
      if (caps != null) {
        caps.close();
      }
      scratch.close();
      throw refusal;
    }
  }

  public static MemoryCaps capsOf(Experiment experiment, Setup setup) throws IOException {
    return MemoryCaps.of(
        experiment.supported().stream()
            .map(experiment::capOf)
            .filter(bytes -> bytes > 0)
            .distinct()
            .toList(),
        experiment.request().overrides().memoryCap() > 0,
        setup.cgroup());
  }

  /** The folder of the run that it continues, if there is one. */
  public Optional<Path> resumed() {
    return out.filter(folder -> saved.isPresent());
  }

  /** The plan as it is printed. */
  public String describe() {
    String resuming =
        resumed()
            .map(
                folder ->
                    "Resuming %s: %s to go.\n"
                        .formatted(folder, Counts.of(Step.samplesIn(estimate.steps()), "sample")))
            .orElse(
                setup.resume()
                    ? "Nothing is saved to resume from, so this starts at the beginning.\n"
                    : "");
    return resuming + estimate;
  }

  /** Takes the folder and measures. {@code finish} gets the results while the folder is held. */
  public Results run(WorkerProgram program, Finish finish)
      throws IOException, InterruptedException {
    if (setup.resume() && out.isPresent()) {
      // This comes first, because a killed run's data may fill the space that this run needs.
      RunFolder.clearUp(out.get());
    }
    refuseWhatCannotRun();
    try (RunFolder folder =
        RunFolder.claim(
            out.orElseGet(() -> DefaultFolders.create(experiment.request().mode().toString())),
            saved)) {
      System.out.println(describe());
      state.warn(estimate.warnings());
      folder.noteLeftovers(scratch.path(), caps.cgroups());
      try (scratch) {
        JvmStarter starter =
            new JvmStarter(program, caps, environment, scratch.create().path(), folder.logs());
        Sampler sampler =
            new Sampler(
                experiment, new WorkerPool(starter), setup.timeout(), setup.keptData() != null);
        RunFiles files = new RunFiles(state, folder.path(), scratch);
        new Execution(state, setup, sampler, files, scratch).run(plan, caps);
      }
      Results results = state.results();
      JmhJson.write(results, folder.path());
      finish.with(results, folder.path());
      return results;
    } catch (IOException | UncheckedIOException | OutOfMemoryError e) {
      throw new IOException(
          "the run cannot go on (%s); what was measured is kept, so put that right and repeat the command with --resume"
              .formatted(Throwables.getRootCause(e).getMessage()),
          e);
    }
  }

  public void refuseWhatCannotRun() throws IOException, InterruptedException {
    estimate.refuseWhatCannotFit();
    for (List<String> flags :
        experiment.supported().stream()
            .map(cell -> experiment.storeSpecOf(cell).jvmFlags())
            .filter(flags -> !flags.isEmpty())
            .distinct()
            .toList()) {
      JvmFlags.mustStart(environment.jvmArgs(), flags);
    }
  }

  /**
   * A resumed run with the same budget keeps its rounds. A larger one adds the difference in time.
   */
  private Plan plan() {
    Effort effort = experiment.request().effort();
    Optional<Results> extended = saved.filter(experiment.request()::extendsRun);
    long spent =
        extended
            .flatMap(run -> run.run().effort().budget())
            .map(Budget::seconds)
            .filter(before -> before < effort.budget().orElseThrow().seconds())
            .orElse(0L);
    DoubleSupplier clock = () -> spent + MeasuredSpeeds.uptimeSeconds();
    if (effort instanceof Effort.Precision precision) {
      return new PrecisionRounds(state, precision, setup.unscoredRounds(), clock);
    }
    if (!(effort instanceof Budget budget && budget.choosesRounds() && saved.equals(extended))) {
      return new FixedRounds(state);
    }
    extended.ifPresent(run -> state.setRounds(BudgetedRounds.extended(run, budget)));
    return new BudgetedRounds(state, budget, setup.unscoredRounds(), clock);
  }

  /** What is done with a finished run. */
  public interface Finish {
    void with(Results results, Path folder) throws IOException;
  }

  @Override
  public void close() {
    caps.close();
    scratch.close();
  }
}

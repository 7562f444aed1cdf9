package dev.kvbench.run;

import com.google.common.base.Throwables;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Budget;
import dev.kvbench.model.Checkup;
import dev.kvbench.model.Counts;
import dev.kvbench.model.Environment;
import dev.kvbench.probe.Machine;
import dev.kvbench.probe.RunScratch;
import dev.kvbench.probe.Spoilers;
import dev.kvbench.result.JmhJson;
import dev.kvbench.result.Results;
import dev.kvbench.study.Catalog;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Everything before a run's first cell: its plan, what an earlier attempt saved, and refusals. */
public final class Launch implements AutoCloseable {
  private final Setup setup;
  private final Optional<Path> out;
  private final Optional<Results> saved;
  private final Plan plan;
  private final Caps caps;
  private final RunScratch scratch;
  private final Ledger ledger;
  private final Forecast forecast;
  private final Environment environment;

  private Launch(
      Setup setup,
      Optional<Path> out,
      Optional<Results> saved,
      Plan plan,
      Caps caps,
      RunScratch scratch) {
    this.scratch = scratch;
    this.setup = setup;
    this.out = out;
    this.saved = saved;
    this.plan = plan;
    this.caps = caps;
    this.environment = Machine.describe(setup.scratchParent());
    this.ledger = new Ledger(plan, environment);
    saved.ifPresent(
        earlier -> {
          Differences.refuseAny(earlier, ledger.results(), out.orElseThrow());
          ledger.resume(earlier);
        });
    this.forecast =
        new Forecast(
            plan,
            ledger.turnsLeft(),
            setup,
            Checkup.Condition.warningsOf(Spoilers.check(setup.scratchParent())));
  }

  /**
   * Plans it. It writes nothing but the tapes of its traces, which go when it is closed.
   *
   * @param program runs the pilot that a budget needs; null for a dry run, which has none
   */
  public static Launch of(
      Request request, Catalog catalog, Setup setup, @Nullable WorkerProgram program)
      throws IOException, InterruptedException {
    Optional<Path> out =
        Optional.ofNullable(setup.out())
            .or(() -> setup.resume() ? DefaultFolders.toResume(request) : Optional.empty());
    if (!setup.resume()) {
      out.ifPresent(RunFolder::mustBeVacant);
    }
    Optional<Results> saved = out.flatMap(RunFolder::savedIn);
    RunScratch scratch = RunScratch.namedIn(setup.scratchParent(), Setup.SCRATCH_REMEDY);
    Caps caps = null;
    try {
      Tapes tapes = new Tapes(scratch);
      Function<Request, Plan> plans = asked -> Plan.of(asked, catalog.stores(), tapes);
      Plan plan = plans.apply(saved.map(request::asSaved).orElse(request));
      Budget budget = request.budget();
      if (budget != null && saved.isEmpty() && program != null) {
        plan =
            new Budgeting(request, budget, plans, setup.profile() ? 1 : 0)
                .afterPilot(catalog, program, setup.scratchParent());
      }
      caps = Caps.of(plan, setup.cgroup());
      return new Launch(setup, out, saved, plan.without(caps.refusals()), caps, scratch);
    } catch (BadInputException refusal) {
      if (caps != null) {
        caps.close();
      }
      scratch.close();
      throw refusal;
    }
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
                        .formatted(
                            folder, Counts.of(Plan.Turn.samplesIn(forecast.turns()), "sample")))
            .orElse(
                setup.resume()
                    ? "Nothing is saved to resume from, so this starts at the beginning.\n"
                    : "");
    return resuming + forecast;
  }

  /** Takes the folder and measures. {@code finish} gets the results while the folder is held. */
  public Results run(WorkerProgram program, Finish finish)
      throws IOException, InterruptedException {
    if (setup.resume() && out.isPresent()) {
      // First, as the dead run's data may take the very room that is needed.
      RunFolder.clearUp(out.get());
    }
    forecast.refuseMisfit();
    for (List<String> flags :
        plan.supported().stream()
            .map(plan::jvmFlagsOf)
            .filter(flags -> !flags.isEmpty())
            .distinct()
            .toList()) {
      JvmFlags.mustStart(environment.jvmArgs(), flags);
    }
    try (RunFolder folder =
        RunFolder.claim(
            out.orElseGet(() -> DefaultFolders.create(plan.request().mode().toString())), saved)) {
      System.out.println(describe());
      ledger.warn(forecast.warnings());
      folder.noteLeftovers(scratch.path(), caps.cgroups());
      try (scratch) {
        Workers workers =
            new Workers(program, plan, caps, environment, scratch.create().path(), folder.logs());
        // A resumed run keeps the plan that it had.
        Budget clock =
            plan.request().roundsFloat() && saved.isEmpty() ? plan.request().budget() : null;
        new Run(
                plan,
                ledger,
                folder.path(),
                scratch,
                new Jobs(plan, workers, setup.timeout()),
                new Run.Extras(setup.profile(), clock))
            .execute();
      }
      Results results = ledger.results();
      JmhJson.write(results, folder.path());
      finish.with(results, folder.path());
      return results;
    } catch (IOException | UncheckedIOException e) {
      throw new IOException(
          "the run cannot go on (%s); what was measured is kept, so put that right and repeat the command with --resume"
              .formatted(Throwables.getRootCause(e).getMessage()),
          e);
    }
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

package dev.kvbench.run;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.kvbench.plan.Experiment;
import dev.kvbench.plan.FixedRounds;
import dev.kvbench.plan.Plan;
import dev.kvbench.plan.RunState;
import dev.kvbench.plan.Step;
import dev.kvbench.probe.RunScratch;
import dev.kvbench.result.VersionSeries;
import dev.kvbench.run.data.KeptNames;
import dev.kvbench.run.estimate.MachineLimits;
import dev.kvbench.run.process.MemoryCaps;
import dev.kvbench.run.process.Setup;
import dev.kvbench.spec.Tuning;
import dev.kvbench.study.FlagStudies;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;

/** Carries out a planned run: the checks of versions, the floor, the rounds and the profiles. */
record Execution(RunState state, Setup setup, Sampler sampler, RunFiles files, RunScratch scratch) {
  /** It closes the sampler. What was measured is saved, even if a signal ends the JVM. */
  void run(Plan plan, MemoryCaps caps) throws IOException, InterruptedException {
    Experiment experiment = state.experiment();
    CountDownLatch ended = new CountDownLatch(1);
    scratch.beforeRemovalAtExit(() -> stop(caps, ended));
    try (sampler) {
      files.save();
      saveOnce(FlagStudies.CUSTOM + ".toml", experiment.studyFileOfFlags().orElse(""));
      saveOnce(Tuning.FILE, experiment.request().tuning().map(Tuning::settingsFile).orElse(""));
      checkVersions();
      if (state.lacksFloor() && !state.stepsLeft().isEmpty()) {
        state.setFloor(sampler.floor(experiment.supported().get(0), scratch.path()));
        files.saveLater();
      }
      try (Progress progress =
          Progress.of(Step.samplesIn(state.stepsLeft()), experiment.request().mode())) {
        schedule(plan, progress);
      }
      if (setup.profile()) {
        new ProfileRound(state, sampler, files).execute();
      }
      files.save();
    } catch (InterruptedException stopped) {
      files.save();
      throw stopped;
    } catch (IOException | UncheckedIOException e) {
      // A folder that vanishes between two checks first shows as a missing file.
      files.mustStillExist();
      throw e;
    } finally {
      ended.countDown();
    }
  }

  private void schedule(Plan plan, Progress progress) throws IOException, InterruptedException {
    MachineLimits limits = MachineLimits.in(setup.scratchParent());
    KeptNames kept = new KeptNames(setup.keptData(), state.experiment());
    Function<Sampler, Scheduler> schedulers =
        own -> new Scheduler(state, own, kept, files, progress, limits);
    ParallelSmoketest parallel = new ParallelSmoketest(state, limits);
    if (plan instanceof FixedRounds && setup.keptData() == null && parallel.applies()) {
      parallel.run(sampler, schedulers);
    } else {
      schedulers.apply(sampler).run(plan);
    }
  }

  private void checkVersions() throws IOException, InterruptedException {
    if (state.versions().stream().anyMatch(series -> series.files().isEmpty())) {
      System.out.println("Checking whether the versions read each other's files.");
      List<VersionSeries> checked = new ArrayList<>();
      for (VersionSeries series : state.versions()) {
        checked.add(new FileChecks(state.experiment(), sampler, scratch.path()).of(series));
      }
      state.setVersions(checked);
      files.saveLater();
    }
  }

  /** Its user may have edited the file before resuming the run. Empty text makes no file. */
  private void saveOnce(String name, String text) throws IOException {
    Path file = files.folder().resolve(name);
    if (!text.isEmpty() && !Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      Files.writeString(file, text);
    }
  }

  /** Runs when a signal ends the JVM. */
  private void stop(MemoryCaps caps, CountDownLatch ended) {
    boolean early = ended.getCount() > 0;
    sampler.close();
    caps.close();
    Uninterruptibles.awaitUninterruptibly(ended);
    if (early) {
      System.err.println(
          "kvbench: stopped; what was measured is in "
              + files.folder()
              + ", and the same command with --resume does the rest");
    }
  }
}

package dev.kvbench.jmh;

import static java.util.Objects.requireNonNull;

import dev.kvbench.model.Cell;
import dev.kvbench.model.DataShape;
import dev.kvbench.model.Iterations;
import dev.kvbench.model.Job;
import dev.kvbench.model.Metric;
import dev.kvbench.model.Operation;
import dev.kvbench.model.OptionsText;
import dev.kvbench.model.Order;
import dev.kvbench.model.Outcome;
import dev.kvbench.model.Reply;
import dev.kvbench.model.Slice;
import dev.kvbench.store.Providers;
import dev.kvbench.workload.Subject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/** Runs one job through JMH in this JVM, which the runner has already made a fork. */
public final class InProcess {
  private InProcess() {}

  /** After an exception JMH keeps stale state, so this JVM must not measure again. */
  public static Reply measure(Job job) throws IOException, RunnerException {
    Cell cell = job.cell();
    Subject subject = Subject.of(Providers.find(cell.store()), cell);
    new Loan(job.dataDir(), job.iterations()).offer();
    // No benchmark uses a Blackhole, and detecting their mode starts two more JVMs.
    System.setProperty("jmh.blackhole.autoDetect", "false");
    System.out.println("# kvbench forked this JVM itself, so JMH's warning below does not apply.");
    if (job.iterations().untilSteady()) {
      System.out.println(
          "# It warms up by itself. JMH's score of readKey is for a stretch of the pass.");
    }

    Collection<IterationResult> iterations =
        new Runner(options(job)).runSingle().getAggregatedResult().getIterationResults();
    CostNote.Content note = CostNote.read(job.storeDir());
    double passes = (double) note.entries() / cell.data().entries();
    Map<Metric, List<Double>> values = new EnumMap<>(Metric.class);
    for (IterationResult iteration : iterations) {
      perPass(cell.operation(), iteration, note.calls() / passes)
          .forEach(
              (metric, value) ->
                  values.computeIfAbsent(metric, absent -> new ArrayList<>()).add(value));
    }
    Outcome.Measured measured = new Outcome.Measured(values, Map.of(Slice.WHOLE, note.figures()));
    boolean maySample = cell.operation().looksUp() && job.iterations().untilSteady();
    String benchmark = Benchmarks.nameFor(cell);
    return new Reply(
        maySample ? measured.with(Metric.SAMPLED, Math.min(1, passes)) : measured,
        subject.conditions(
            note.settings(),
            subject.batchSize(),
            benchmark,
            params(job, benchmark.startsWith(Benchmarks.GENERIC))));
  }

  private static Map<String, String> params(Job job, boolean generic) {
    DataShape data = job.cell().data();
    Map<String, String> params = new TreeMap<>();
    params.put("num", String.valueOf(data.entries()));
    params.put("keys", data.keys().toString());
    params.put("valSize", String.valueOf(data.valueSize()));
    params.put("sequential", String.valueOf(data.order() == Order.SEQUENTIAL));
    params.put("seed", String.valueOf(job.seed()));
    if (generic) {
      params.put("store", job.cell().store());
      params.put("options", OptionsText.of(job.cell().optionsAndSpread()));
    }
    return params;
  }

  private static Options options(Job job) {
    Cell cell = job.cell();
    Iterations iterations = job.iterations();
    TimeValue time = TimeValue.milliseconds(iterations.millis());
    OptionsBuilder options = new OptionsBuilder();
    params(job, true).forEach(options::param);
    return options
        .include(Pattern.quote(Benchmarks.GENERIC + cell.operation()) + "$")
        .forks(0)
        .mode(iterations.singleShot() ? Mode.SingleShotTime : Mode.AverageTime)
        .timeUnit(TimeUnit.NANOSECONDS)
        // The states warm up by themselves.
        .warmupIterations(0)
        .measurementIterations(iterations.measured())
        .measurementTime(time)
        // Without it, an iteration's time would run out during the set-up.
        .syncIterations(true)
        // The runner keeps the deadline; JMH's would only interrupt a long pass.
        .timeout(TimeValue.days(365))
        .shouldFailOnError(true)
        .build();
  }

  private static Map<Metric, Double> perPass(
      Operation operation, IterationResult iteration, double callsPerPass) {
    double time = iteration.getPrimaryResult().getScore() * callsPerPass;
    if (operation != Operation.WRITE) {
      return Map.of(Metric.TIME, time);
    }
    double loads = counter(iteration, "loads");
    return Map.of(
        Metric.TIME, time,
        Metric.SETTLE, counter(iteration, "settleNanos") / loads,
        Metric.DISK, counter(iteration, "diskBytes") / loads);
  }

  private static double counter(IterationResult iteration, String name) {
    return requireNonNull(iteration.getSecondaryResults().get(name), name).getScore();
  }
}

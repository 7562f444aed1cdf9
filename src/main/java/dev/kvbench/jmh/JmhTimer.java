package dev.kvbench.jmh;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs one iteration of a {@link WorkerBenchmark}. JMH does not fork, as the worker is a fork. */
final class JmhTimer {
  static {
    // No benchmark uses a Blackhole, and detecting its mode would start two more JVMs.
    System.setProperty("jmh.blackhole.autoDetect", "false");
    System.setProperty("jmh.executor", "CUSTOM");
    System.setProperty("jmh.executor.class", BenchmarkThread.class.getName());
  }

  private JmhTimer() {}

  /** After an exception JMH keeps stale state, so this JVM must not measure again. */
  static double nanosPerCall(String method, boolean oneCall, long millis, VerboseMode log) {
    Options options =
        new OptionsBuilder()
            .include(Benchmarks.OF_WORKERS + "." + method)
            .forks(0)
            .mode(oneCall ? Mode.SingleShotTime : Mode.AverageTime)
            .timeUnit(TimeUnit.NANOSECONDS)
            .warmupIterations(0)
            .measurementIterations(1)
            .measurementTime(TimeValue.milliseconds(millis))
            .verbosity(log)
            // Without this, an iteration's time could run out during its set-up.
            .syncIterations(true)
            // The runner keeps the deadline. JMH's would only interrupt a long pass.
            .timeout(TimeValue.days(365))
            .shouldFailOnError(true)
            .build();
    try {
      return new Runner(options).runSingle().getPrimaryResult().getScore();
    } catch (RunnerException e) {
      throw new IllegalStateException(e);
    }
  }
}

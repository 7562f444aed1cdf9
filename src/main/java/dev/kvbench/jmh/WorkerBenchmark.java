package dev.kvbench.jmh;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** The benchmarks that a worker runs. Their states belong to the engine, and outlive JMH's run. */
public class WorkerBenchmark {
  /** Set on the {@link BenchmarkThread}, where JMH makes the states. */
  static final ThreadLocal<BulkEngine> ENGINE = new ThreadLocal<>();

  @State(Scope.Thread)
  public static class Reading {
    private final ReadEngine engine = (ReadEngine) requireNonNull(ENGINE.get());

    @Setup(Level.Iteration)
    public void start() throws IOException {
      engine.startReading();
    }

    @TearDown(Level.Iteration)
    public void stop() {
      engine.stopReading();
    }
  }

  @State(Scope.Thread)
  public static class Writing {
    private final LoadEngine engine = (LoadEngine) requireNonNull(ENGINE.get());

    @Setup(Level.Invocation)
    public void start() throws IOException {
      engine.startWriting();
    }

    @TearDown(Level.Invocation)
    public void stop() throws IOException {
      engine.stopWriting();
    }
  }

  @Benchmark
  public void read(Reading state) {
    state.engine.read();
  }

  @Benchmark
  public void write(Writing state) {
    state.engine.write();
  }
}

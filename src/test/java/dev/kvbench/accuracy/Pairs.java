package dev.kvbench.accuracy;

import com.google.common.math.Quantiles;
import dev.kvbench.jmh.ForkFlags;
import dev.kvbench.store.Providers;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Each adapter against hand-written loops on its library. The ways take turns, an iteration each,
 * in one JVM, so that the machine's drift hits them alike. docs/accuracy.md has the command and the
 * result.
 */
@State(Scope.Thread)
public class Pairs {
  private static final long ENTRIES = 50_000;
  private static final int WARMUP_TURNS = 5;
  private static final int TURNS = Integer.getInteger("turns", 24);

  @Param("")
  public String store;

  @Param("")
  public String work;

  private List<Way> ways;
  private Bench bench;
  private Bench.Pass pass;
  private int iteration = -1;

  /** Takes ids of stores and names of works; none of a kind stands for all. */
  public static void main(String[] chosen) throws RunnerException {
    for (String store : narrowed(Ways.byStore().keySet(), chosen)) {
      for (String work : narrowed(Bench.WORKS, chosen)) {
        List<Way> ways = Ways.byStore().get(store).of(work);
        if (ways.size() > 1) {
          print(store, work, ways, measure(store, work, ways.size()));
        }
      }
    }
  }

  @Setup(Level.Trial)
  public void open() throws IOException {
    ways = Ways.byStore().get(store).of(work);
    bench = new Bench(store, work, ENTRIES);
  }

  @Setup(Level.Iteration)
  public void nextWay() {
    iteration++;
  }

  @Setup(Level.Invocation)
  public void prepare() throws Exception {
    pass = bench.prepare(ways.get(wayAt(iteration, ways.size())));
  }

  @Benchmark
  public void pass() throws Exception {
    pass.run();
  }

  @TearDown(Level.Invocation)
  public void check() throws IOException {
    pass.close();
  }

  @TearDown(Level.Trial)
  public void close() {
    bench.close();
  }

  /** Each turn starts with another way, so that none always follows the same one. */
  private static int wayAt(int iteration, int ways) {
    return (iteration + iteration / ways) % ways;
  }

  /** Nanoseconds for each entry, by way and turn. */
  private static double[][] measure(String store, String work, int ways) throws RunnerException {
    TimeValue brief = TimeValue.milliseconds(40);
    Options options =
        new OptionsBuilder()
            .include(Pairs.class.getName())
            .param("store", store)
            .param("work", work)
            .forks(1)
            .jvmArgsAppend(
                Stream.concat(
                        ForkFlags.HARNESS.stream(),
                        Providers.find(store).facts().jvmFlags().stream())
                    .toArray(String[]::new))
            .mode(Mode.AverageTime)
            .timeUnit(TimeUnit.NANOSECONDS)
            .warmupIterations(WARMUP_TURNS * ways)
            .warmupTime(brief)
            .measurementIterations(TURNS * ways)
            .measurementTime(brief)
            .verbosity(VerboseMode.SILENT)
            .shouldFailOnError(true)
            .build();
    double[][] nanos = new double[ways][TURNS];
    int at = 0;
    for (IterationResult result :
        new Runner(options).runSingle().getAggregatedResult().getIterationResults()) {
      nanos[wayAt(WARMUP_TURNS * ways + at, ways)][at / ways] =
          result.getPrimaryResult().getScore() / ENTRIES;
      at++;
    }
    return nanos;
  }

  private static void print(String store, String work, List<Way> ways, double[][] nanos) {
    System.out.printf(
        Locale.ROOT,
        "%s %s: ours takes %.1f ns%n",
        store,
        work,
        Quantiles.median().compute(nanos[0]));
    for (int way = 1; way < ways.size(); way++) {
      double[] others = nanos[way];
      Map<Integer, Double> quartiles =
          Quantiles.quartiles()
              .indexes(1, 2, 3)
              .compute(
                  IntStream.range(0, TURNS)
                      .mapToDouble(turn -> others[turn] / nanos[0][turn])
                      .toArray());
      System.out.printf(
          Locale.ROOT,
          "  %.2f× (quartiles %.2f to %.2f)  %s%n",
          quartiles.get(2),
          quartiles.get(1),
          quartiles.get(3),
          ways.get(way).name());
    }
  }

  private static List<String> narrowed(Collection<String> all, String[] chosen) {
    List<String> named = all.stream().filter(List.of(chosen)::contains).toList();
    return named.isEmpty() ? List.copyOf(all) : named;
  }
}

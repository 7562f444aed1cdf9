package dev.kvbench.jmh;

import dev.kvbench.engine.bulk.Load;
import dev.kvbench.probe.Scratch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.BenchmarkParams;

/**
 * A new, empty store for every pass. Set-up for each invocation is safe here, since a pass lasts
 * far longer than the two timestamps that it adds.
 */
@State(Scope.Thread)
public class EmptyStore {
  final List<Load.Cost> costs = new ArrayList<>();
  private BenchmarkParameters asked;
  private Scratch folder;
  private Load load;

  @Setup(Level.Trial)
  public void prepare(BenchmarkParams params) throws IOException {
    asked = BenchmarkParameters.of(params);
    folder = Scratch.temporary();
  }

  @Setup(Level.Iteration)
  public void resetCosts() {
    costs.clear();
  }

  @Setup(Level.Invocation)
  public void create() throws IOException {
    load = new Load(asked.configured(), asked.data(), Scratch.emptied(folder.path()));
  }

  void write() {
    load.write();
  }

  @TearDown(Level.Invocation)
  public void settleAndVerify() throws IOException {
    costs.add(load.finish());
  }

  /** JMH's score leaves out the deferred work, and a write cannot be judged without it. */
  @TearDown(Level.Iteration)
  public void printCosts() {
    Load.Cost sum = Load.Cost.sum(costs);
    System.out.printf(
        Locale.ROOT,
        "(then %.3f ms of deferred work; %d bytes on disk) ",
        sum.settleNanos() / 1e6 / costs.size(),
        sum.diskBytes() / costs.size());
    System.out.flush();
  }

  @TearDown(Level.Trial)
  public void release() {
    folder.close();
  }
}

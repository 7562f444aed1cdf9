package dev.kvbench.jmh;

import dev.kvbench.model.Iterations;
import dev.kvbench.workload.Load;
import dev.kvbench.workload.SmallLoads;
import dev.kvbench.workload.Warmup;
import java.io.IOException;
import java.util.Locale;
import java.util.Optional;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;

/**
 * A new, empty store for every pass. Set-up per invocation is safe here, since a pass lasts far
 * longer than the two timestamps that it adds.
 */
@State(Scope.Thread)
public class EmptyStore {
  record Costs(long loads, long settleNanos, long diskBytes) {
    static final Costs NONE = new Costs(0, 0, 0);

    Costs plus(Load.Cost cost) {
      return new Costs(loads + 1, settleNanos + cost.settleNanos(), diskBytes + cost.diskBytes());
    }
  }

  Costs costs = Costs.NONE;

  private Trial trial;
  private DataHome home;
  private Load load;
  private CostNote note;

  @Setup(Level.Trial)
  public void prepare(BenchmarkParams params) throws IOException {
    trial = Trial.of(params);
    home = DataHome.forThisJvm();
    note = new CostNote(home);
    Optional<Iterations> warmup = Loan.ownWarmup();
    if (warmup.isPresent()) {
      note.add(
          new Warmup()
              .run(warmup.get(), new SmallLoads(trial.subject(), trial.data(), home.emptied())));
    }
  }

  @Setup(Level.Iteration)
  public void resetCosts(IterationParams iteration) {
    note.enter(iteration);
    costs = Costs.NONE;
  }

  @Setup(Level.Invocation)
  public void create() throws IOException {
    load = new Load(trial.subject(), trial.data(), home.emptied());
    note.setSettings(load.effectiveSettings());
    note.start();
  }

  void write() {
    load.write();
  }

  @TearDown(Level.Invocation)
  public void settleAndVerify() throws IOException {
    note.countCall(trial.data().entries());
    note.sample();
    costs = costs.plus(load.settle());
    note.stop();
    load.audit();
  }

  /** JMH's score has no room for deferred work, and a write means little without it. */
  @TearDown(Level.Iteration)
  public void printCosts() {
    System.out.printf(
        Locale.ROOT,
        "(then %.3f ms to settle; %d bytes on disk) ",
        costs.settleNanos() / 1e6 / costs.loads(),
        costs.diskBytes() / costs.loads());
    System.out.flush();
  }

  @TearDown(Level.Trial)
  public void release() throws IOException {
    note.write(trial.data().shape().flatBytes());
    home.close();
  }
}

package dev.kvbench.jmh;

import dev.kvbench.model.Iterations;
import dev.kvbench.store.Store;
import dev.kvbench.workload.Load;
import dev.kvbench.workload.ReadPass;
import dev.kvbench.workload.Stretches;
import dev.kvbench.workload.Warmup;
import java.io.IOException;
import java.util.Optional;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;

/** A store that was loaded, settled, closed and reopened, so that reads come from its files. */
@State(Scope.Benchmark)
public class LoadedStore {
  private DataHome home;
  private ReadPass pass;
  private Store store;
  private Stretches calls;
  private CostNote cost;
  private boolean audited;

  @Setup(Level.Trial)
  public void open(BenchmarkParams params) throws IOException {
    Trial trial = Trial.of(params);
    home = DataHome.forThisJvm();
    if (!home.isLent()) {
      Load load = new Load(trial.subject(), trial.data(), home.emptied());
      load.write();
      load.finish();
    }
    pass = ReadPass.of(trial.operation(), trial.data());
    store = trial.subject().open(home.directory());
    cost = new CostNote(home);
    cost.setSettings(store.effectiveSettings());
    calls =
        () -> {
          pass.run(store);
          return trial.data().entries();
        };
    Optional<Iterations> warmup = Loan.ownWarmup();
    if (warmup.isPresent()) {
      // It reads everything, and so fills the store's caches, which a sample would not.
      pass.audit(store);
      audited = true;
      calls = pass.inStretches(store);
      cost.add(new Warmup().run(warmup.get(), Warmup.timing(calls::next)));
    }
  }

  @Setup(Level.Iteration)
  public void startMeter(IterationParams iteration) {
    cost.enter(iteration);
    cost.start();
  }

  void read() {
    cost.countCall(calls.next());
  }

  @TearDown(Level.Iteration)
  public void stopMeter() throws IOException {
    cost.stop();
  }

  /** Where the warm-up is JMH's, or there is none, the audit comes last so as not to add to it. */
  @TearDown(Level.Trial)
  public void auditAndClose() throws IOException {
    cost.write(0);
    try (Store closing = store) {
      calls.close();
      if (!audited) {
        pass.audit(closing);
      }
    } finally {
      home.close();
    }
  }
}

package dev.kvbench.jmh;

import dev.kvbench.store.Store;
import dev.kvbench.workload.Load;
import dev.kvbench.workload.ReadPass;
import java.io.IOException;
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
  private CostNote cost;
  private long entries;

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
    entries = trial.data().entries();
  }

  @Setup(Level.Iteration)
  public void startMeter(IterationParams iteration) {
    cost.enter(iteration);
    cost.start();
  }

  void read() {
    pass.run(store);
    cost.countPass();
  }

  @TearDown(Level.Iteration)
  public void stopMeter() throws IOException {
    cost.stop();
  }

  /** The audit comes last, so that it warms nothing up. */
  @TearDown(Level.Trial)
  public void auditAndClose() throws IOException {
    cost.write(entries, 0);
    try (Store closing = store) {
      pass.audit(closing);
    } finally {
      home.close();
    }
  }
}

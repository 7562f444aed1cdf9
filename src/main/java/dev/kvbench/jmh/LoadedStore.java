package dev.kvbench.jmh;

import dev.kvbench.engine.bulk.Load;
import dev.kvbench.engine.bulk.ReadSession;
import dev.kvbench.probe.Scratch;
import java.io.IOException;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.BenchmarkParams;

/** A store that was loaded, settled, closed and reopened, in a temporary folder. */
@State(Scope.Benchmark)
public class LoadedStore {
  private Scratch folder;
  private ReadSession session;

  @Setup(Level.Trial)
  public void open(BenchmarkParams params) throws IOException {
    BenchmarkParameters asked = BenchmarkParameters.of(params);
    folder = Scratch.temporary();
    Load load = new Load(asked.configured(), asked.data(), folder.path());
    load.write();
    load.finish();
    session = new ReadSession(asked.operation(), asked.configured(), asked.data(), folder.path());
  }

  void read() {
    session.read();
  }

  /** The audit comes last, so that it does not add to the warm-up that the user asked for. */
  @TearDown(Level.Trial)
  public void auditAndClose() {
    try (ReadSession closing = session) {
      closing.audit();
    } finally {
      folder.close();
    }
  }
}

package dev.kvbench.jmh;

import dev.kvbench.engine.bulk.Load;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** The generic benchmark: any store on the class path, with any of its options. */
public class AnyStore extends ScanBenchmark {
  /** A store's id. */
  @Param(BenchmarkParameters.UNSET)
  public String store;

  /** {@code name=value} pairs, joined by spaces. */
  @Param(BenchmarkParameters.UNSET)
  public String options;

  /** Hands JMH what an iteration's loads cost beyond their score, as sums. */
  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.EVENTS)
  public static class CountedStore extends EmptyStore {
    public long loads() {
      return costs.size();
    }

    public long settleNanos() {
      return Load.Cost.sum(costs).settleNanos();
    }

    public long diskBytes() {
      return Load.Cost.sum(costs).diskBytes();
    }
  }

  @Benchmark
  public void readFull(LoadedStore store) {
    store.read();
  }

  @Benchmark
  public void write(CountedStore store) {
    store.write();
  }
}

package dev.kvbench.jmh;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** The parameters of LevelDB and RocksDB. */
public abstract class LsmBenchmark extends ScanBenchmark {
  @State(Scope.Benchmark)
  public static class Batching {
    /** The entries in each write batch, or {@code auto} for the store's best. */
    @Param(BenchmarkParameters.AUTO)
    public String batchSize;
  }

  @Benchmark
  public void write(EmptyStore store, Batching batching) {
    store.write();
  }
}

package dev.kvbench.jmh;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** The parameters of the four LMDB bindings. */
public abstract class LmdbBenchmark extends ScanBenchmark {
  /** Whether writes go through the memory map. */
  @Param("true")
  public boolean writeMap;

  @State(Scope.Benchmark)
  public static class Syncing {
    /** Whether a commit syncs the data. */
    @Param("false")
    public boolean sync;

    /** Whether a commit that syncs the data also syncs the meta page. */
    @Param("false")
    public boolean metaSync;

    /** Whether a sync through the memory map is only started, not waited for. */
    @Param("false")
    public boolean mapAsync;
  }

  @Benchmark
  public void write(EmptyStore store, Syncing syncing) {
    store.write();
  }
}

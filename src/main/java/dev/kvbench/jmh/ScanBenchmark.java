package dev.kvbench.jmh;

import org.openjdk.jmh.annotations.Benchmark;

/** Adds the reads of an ordered store. {@link LoadedStore} picks the pass by the method's name. */
public abstract class ScanBenchmark extends LookupBenchmark {
  @Benchmark
  public void readSeq(LoadedStore store) {
    store.read();
  }

  @Benchmark
  public void readRev(LoadedStore store) {
    store.read();
  }

  @Benchmark
  public void readCrc(LoadedStore store) {
    store.read();
  }

  @Benchmark
  public void readXxh64(LoadedStore store) {
    store.read();
  }
}

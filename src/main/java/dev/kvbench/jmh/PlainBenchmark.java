package dev.kvbench.jmh;

import org.openjdk.jmh.annotations.Benchmark;

/** An ordered store with no parameters of its own. */
public abstract class PlainBenchmark extends ScanBenchmark {
  @Benchmark
  public void write(EmptyStore store) {
    store.write();
  }
}

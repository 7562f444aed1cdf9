package dev.kvbench.jmh;

import org.openjdk.jmh.annotations.Benchmark;

@Measures("chronicle")
public class Chronicle extends LookupBenchmark {
  @Benchmark
  public void write(EmptyStore store) {
    store.write();
  }
}

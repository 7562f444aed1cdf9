package dev.kvbench.jmh;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The parameters and the one read that every store has. A score is the time of a whole pass.
 * Subclasses declare {@code write}, so that its parameters do not multiply the reads.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SampleTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 3)
@Measurement(iterations = 3)
public abstract class LookupBenchmark {
  /** The number of entries. */
  @Param("1000000")
  public long num;

  /** {@code int}, {@code string} or {@code bytesN}. */
  @Param("bytes32")
  public String keys;

  /** Where given, it replaces {@link #keys}: true for {@code int}, false for {@code string}. */
  @Param(BenchmarkParameters.UNSET)
  public String intKey;

  /** Whether keys are written and looked up in ascending order, or in two different shuffles. */
  @Param("true")
  public boolean sequential;

  /** The bytes in each value. */
  @Param("100")
  public int valSize;

  /** Whether values are incompressible, or zeros after their first 8 bytes. */
  @Param("true")
  public boolean valRandom;

  /** Decides the keys, the values and the shuffles. */
  @Param("1")
  public long seed;

  @Benchmark
  public void readKey(LoadedStore store) {
    store.read();
  }
}

package dev.kvbench.jmh;

import org.openjdk.jmh.annotations.Param;

@Measures("lmdb-bb")
public class LmdbJavaByteBuffer extends LmdbBenchmark {
  /** Whether lmdbjava avoids Unsafe when it points buffers at LMDB's pages. */
  @Param("false")
  public boolean forceSafe;
}

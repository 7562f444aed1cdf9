package dev.kvbench.imports;

import com.google.common.math.Stats;
import dev.kvbench.jmh.Benchmarks;
import dev.kvbench.store.Providers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.DoubleStream;

/** Made-up JMH files, for tests. */
public final class JmhFiles {
  public static final StoreBenchmarks KNOWN =
      new StoreBenchmarks(Benchmarks.storesByClass(), Providers.facts());

  public static final String CSV =
      """
      "Benchmark","Mode","Threads","Samples","Score","Score Error (99.9%)","Unit","Param: intKey","Param: num","Param: sequential","Param: valSize","Param: lib"
      "org.lmdbjava.bench.RocksDb.readKey","sample",1,18,1500.250000,100.000000,"ms/op",true,1000000,false,100,
      "org.lmdbjava.bench.RocksDb.readKey:readKey·p0.99","sample",1,1,2000.000000,NaN,"ms/op",true,1000000,false,100,
      "a.b.Sum.loop","thrpt",2,3,120.500000,NaN,"ops/min",,7,,,"=x <b>"
      "a.b.Sum.loop:·gc.alloc.rate","thrpt",2,3,3.125000,0.500000,"MB/sec",,7,,,"=x <b>"
      """;

  private JmhFiles() {}

  /** One result, with one iteration in each fork. {@code params} is the inside of a JSON object. */
  public static String result(
      String benchmark, String mode, String unit, String params, double... forks) {
    return """
        {"benchmark": "%s", "mode": "%s", "threads": 1, "warmupIterations": 1, "params": {%s},
         "primaryMetric": {"score": %s, "scoreError": "NaN", "scoreUnit": "%s", "rawData": %s}}"""
        .formatted(
            benchmark,
            mode,
            params,
            Stats.meanOf(forks),
            unit,
            DoubleStream.of(forks).mapToObj(List::of).toList());
  }

  public static Path json(Path file, String... results) throws IOException {
    return Files.writeString(file, "[" + String.join(",\n", results) + "]");
  }
}

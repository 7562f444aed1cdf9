package dev.kvbench.accuracy;

import com.google.common.base.Stopwatch;
import dev.kvbench.data.Generator;
import dev.kvbench.engine.bulk.IdlePass;
import dev.kvbench.engine.bulk.ReadPass;
import dev.kvbench.protocol.Job;
import dev.kvbench.result.Floor;
import dev.kvbench.result.Outcome;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Operation;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.util.List;
import java.util.Map;

/** What the harness takes for each entry, and keeps on the heap, at two sizes in turn. */
public final class Scaling {
  private static final int TURNS = 3;

  private Scaling() {}

  public static void main(String[] none) throws IOException {
    for (int turn = 0; turn < TURNS; turn++) {
      for (long entries : List.of(1_000_000L, 10_000_000L)) {
        DataShape shape = Floor.DATA.withEntries(entries);
        for (Operation operation : Floor.OPERATIONS) {
          System.out.println(operation + " ns at " + entries + " " + floorOf(operation, shape));
        }
        Stopwatch clock = Stopwatch.createStarted();
        ReadPass pass = ReadPass.of(Operation.READ_KEY, Generator.of(shape, 0, 1));
        System.out.println(
            "checksums ns at " + entries + " " + (double) clock.elapsed().toNanos() / entries);
        try {
          ManagementFactory.getMemoryMXBean().gc();
          System.out.println(
              "heap MB at "
                  + entries
                  + " "
                  + ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 1e6);
        } finally {
          Reference.reachabilityFence(pass);
        }
      }
    }
  }

  private static double floorOf(Operation operation, DataShape shape) throws IOException {
    Job job =
        new Job(
            Cell.bulk("", "", operation, shape, Map.of()),
            true,
            1,
            1,
            Mode.BENCHMARK.iterations(),
            "",
            0,
            "",
            false,
            "");
    IdlePass pass = new IdlePass(job);
    pass.warmUp();
    return ((Outcome.Measured) pass.measure().outcome()).figure(Metric.TIME).orElseThrow();
  }
}

package dev.kvbench.accuracy;

import com.google.common.base.Stopwatch;
import dev.kvbench.data.Generator;
import dev.kvbench.model.Cell;
import dev.kvbench.model.DataShape;
import dev.kvbench.model.Floor;
import dev.kvbench.model.Job;
import dev.kvbench.model.Metric;
import dev.kvbench.model.Mode;
import dev.kvbench.model.Operation;
import dev.kvbench.model.Outcome;
import dev.kvbench.workload.IdlePass;
import dev.kvbench.workload.ReadPass;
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
            Job.Step.FLOOR,
            1,
            Mode.BENCHMARK.iterations(),
            "",
            0,
            "");
    return ((Outcome.Measured) IdlePass.measure(job).outcome()).figure(Metric.TIME).orElseThrow();
  }
}

package dev.kvbench.run;

import static java.util.Objects.requireNonNull;

import dev.kvbench.model.Cell;
import dev.kvbench.model.DataShape;
import dev.kvbench.model.Durations;
import dev.kvbench.model.Iterations;
import dev.kvbench.model.Job;
import dev.kvbench.model.Traffic;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;

/** How long a plan's jobs take at the least, are likely to take, and may take. */
record Timing(Plan plan) {
  /** Guesses that span the stores: what a JVM's start, an entry and a megabyte of a pass take. */
  enum Pace {
    FAST(0.7, 0.5e-6, 0.001),
    SLOW(2, 10e-6, 0.02);

    private final double startSeconds;
    private final double entrySeconds;
    private final double megabyteSeconds;

    Pace(double startSeconds, double entrySeconds, double megabyteSeconds) {
      this.startSeconds = startSeconds;
      this.entrySeconds = entrySeconds;
      this.megabyteSeconds = megabyteSeconds;
    }

    double passOver(DataShape data) {
      return data.entries() * entrySeconds + data.flatBytes() / 1e6 * megabyteSeconds;
    }
  }

  /** Each line of a trace may be a synced commit. */
  private static final long SYNC_MILLIS = 10;

  /** The time that a round of the cell takes by its settings alone. */
  Duration least(Cell cell) {
    Traffic traffic = cell.traffic();
    if (traffic == null) {
      Iterations each = plan.iterationsOf(cell);
      return Duration.ofMillis((each.warmup() + each.measured()) * each.millis());
    }
    return Durations.ofSeconds(
        traffic.warmupSeconds() + (traffic.finite() || cell.recovers() ? 0 : traffic.seconds()));
  }

  Duration estimate(List<Plan.Turn> turns, Pace pace) {
    double start = pace.startSeconds / (plan.sharesWorkers() ? 20 : 1);
    double seconds =
        plan.sharesWorkers() && !turns.isEmpty() ? 2 * pace.startSeconds * plan.stores().size() : 0;
    for (Plan.Turn turn : turns) {
      double pass = pace.passOver(turn.load().data());
      if (turn.load().traffic() != null || !turn.cells().contains(turn.load())) {
        seconds += start + pass;
      }
      for (Cell cell : turn.cells()) {
        // The further pass is the check of every byte.
        seconds += start + pass + measuring(cell, turn.round(), pass, pace);
      }
    }
    return Durations.ofSeconds(seconds);
  }

  /** From the writer's first commit to its kill. Every store gets the same moment in a round. */
  Duration momentOfKill(Cell cell, int round) {
    double share = new SplittableRandom(31 * plan.request().seed() + round).nextDouble(0.1, 1);
    return Durations.ofSeconds(share * requireNonNull(cell.traffic()).seconds());
  }

  /**
   * Only there to end a hang: five minutes, twice the time asked for, a tenth of a millisecond for
   * each entry that traffic may add, and for each pass 1 ms an entry and 1 s per 10 MB.
   */
  Duration timeout(Job job) {
    DataShape data = workOf(job.cell());
    Traffic traffic = job.cell().traffic();
    // Traffic that ends with its work takes as long as its rate makes it.
    Duration paced =
        Duration.ofSeconds(
            traffic == null || traffic.rate() == 0
                ? 0
                : 3 * (job.cell().operations() + traffic.batchSize()) / traffic.rate());
    Duration pass = Duration.ofMillis(data.entries()).plusSeconds(data.flatBytes() / 10_000_000);
    return Duration.ofMinutes(5)
        .plus(paced)
        .plusMillis((job.cell().capacity() - job.cell().data().entries()) / 10)
        .plusMillis(job.cell().trace().map(trace -> SYNC_MILLIS * trace.operations()).orElse(0L))
        .plus(least(job.cell()).multipliedBy(2))
        .plus(pass.multipliedBy(job.iterations().warmup() + job.iterations().measured() + 1L));
  }

  private double measuring(Cell cell, int round, double pass, Pace pace) {
    double least = least(cell).toMillis() / 1e3;
    Traffic traffic = cell.traffic();
    if (traffic == null) {
      Iterations each = plan.iterationsOf(cell);
      return Math.max(least, pass * (each.warmup() + each.measured()));
    }
    if (cell.recovers()) {
      return momentOfKill(cell, round).toMillis() / 1e3 + pace.startSeconds + pass;
    }
    double paced = traffic.rate() == 0 ? 0 : (double) cell.operations() / traffic.rate();
    return least + (traffic.finite() ? Math.max(pace.passOver(workOf(cell)), paced) : 0);
  }

  /** Its data, with an entry for each operation of a trace. */
  private static DataShape workOf(Cell cell) {
    return cell.data().withEntries(cell.operations());
  }
}

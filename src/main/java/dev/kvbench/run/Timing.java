package dev.kvbench.run;

import static java.util.Objects.requireNonNull;

import dev.kvbench.model.Action;
import dev.kvbench.model.Cell;
import dev.kvbench.model.DataShape;
import dev.kvbench.model.Durations;
import dev.kvbench.model.Iterations;
import dev.kvbench.model.Job;
import dev.kvbench.model.Mix;
import dev.kvbench.model.Operation;
import dev.kvbench.model.Traffic;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;

/** How long a plan's jobs take at the least, are likely to take, and may take. */
record Timing(Plan plan) {
  /** Lookups in the order of their keys, as an audit makes them, over those of a pass. */
  private static final double AUDIT_BY_KEY = 0.5;

  private static final double STEP_OVER_LOOKUP = 0.1;

  /** Each line of a trace may be a synced commit. */
  private static final long SYNC_MILLIS = 10;

  /** The time that a round of the cell takes by its settings alone. */
  Duration least(Cell cell) {
    Traffic traffic = cell.traffic();
    if (traffic == null) {
      return Duration.ofMillis(plan.iterationsOf(cell).leastMillis());
    }
    return Durations.ofSeconds(
        traffic.warmupSeconds() + (traffic.finite() || cell.recovers() ? 0 : traffic.seconds()));
  }

  Duration estimate(List<Plan.Turn> turns, Pace pace) {
    double startShare = plan.sharesWorkers() ? 0.05 : 1;
    double seconds = 0;
    Set<String> started = new HashSet<>();
    for (Plan.Turn turn : turns) {
      Cell load = turn.load();
      if (plan.sharesWorkers() && started.add(load.store())) {
        seconds += 2 * pace.start(load);
      }
      if (load.traffic() != null || !turn.cells().contains(load)) {
        seconds += startShare * pace.start(load) + loading(load, pace);
      }
      for (Cell cell : turn.cells()) {
        seconds +=
            startShare * pace.start(cell)
                + (cell.traffic() == null ? bulk(cell, pace) : traffic(cell, turn.round(), pace));
      }
    }
    return Durations.ofSeconds(seconds);
  }

  /** From the writer's first commit to its kill. Every store gets the same moment in a round. */
  Duration momentOfKill(Cell cell, int round) {
    Traffic traffic = requireNonNull(cell.traffic());
    double share = new SplittableRandom(31 * plan.request().seed() + round).nextDouble(0.1, 1);
    return Durations.ofSeconds(traffic.warmupSeconds() + share * traffic.seconds());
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
        .plusMillis(job.iterations().warmupCapMillis())
        .plus(pass.multipliedBy(job.iterations().warmup() + job.iterations().measured() + 2L));
  }

  /** A load, and the check of every byte. */
  private static double loading(Cell cell, Pace pace) {
    return pace.pass(cell, Operation.WRITE, cell.data())
        + pace.pass(cell, Operation.READ_SEQ, cell.data());
  }

  private double bulk(Cell cell, Pace pace) {
    Iterations each = plan.iterationsOf(cell);
    double warmup = each.untilSteady() ? pace.warmup(cell) : 0;
    double measured = each.measured() * each.millis() / 1e3;
    if (cell.operation() == Operation.WRITE) {
      return warmup + Math.max(measured, loading(cell, pace));
    }
    double pass = pace.pass(cell, cell.operation(), cell.data());
    return cell.operation().looksUp() && each.untilSteady()
        ? AUDIT_BY_KEY * pass + warmup + measured
        : pass + Math.max(warmup, each.warmup() * pass) + Math.max(measured, pass);
  }

  private double traffic(Cell cell, int round, Pace pace) {
    Traffic traffic = requireNonNull(cell.traffic());
    double audit = AUDIT_BY_KEY * pace.pass(cell, Operation.READ_KEY, cell.data());
    if (cell.recovers()) {
      return momentOfKill(cell, round).toMillis() / 1e3 + pace.start(cell) + 2 * audit;
    }
    if (!traffic.finite()) {
      return audit
          + least(cell).toMillis() / 1e3
          + (traffic.warmupSeconds() > 0
              ? Math.max(0, pace.warmup(cell) - traffic.warmupSeconds())
              : 0);
    }
    double measured = toTheEnd(cell, pace);
    // The warm-up plays the same traffic on a small store, at the same rate, until the JIT is idle.
    double rehearsal =
        measured
            * Math.min(
                1,
                cell.trace().isPresent()
                    ? (double) Traffic.REHEARSAL_STEPS / cell.operations()
                    : (double) Traffic.REHEARSAL_ENTRIES / cell.data().entries());
    return audit
        + measured
        + (traffic.warmupSeconds() > 0
            ? Math.max(rehearsal, Math.max(traffic.warmupSeconds(), pace.warmup(cell)))
            : 0);
  }

  /** How long traffic takes that ends with its work: by its rate, or else by its mix. */
  private static double toTheEnd(Cell cell, Pace pace) {
    Traffic traffic = requireNonNull(cell.traffic());
    Mix mix = traffic.mix();
    double writes = mix.writePercent() / 100;
    double scanned = mix.percentOf(Action.SCAN) / 100 * (mix.minScan() + mix.maxScan()) / 2;
    double commits = Math.min(writes, 1.0 / traffic.batchSize()) * cell.operations();
    double unpaced =
        writes * pace.pass(cell, Operation.WRITE, workOf(cell))
            + (1 - writes) * pace.pass(cell, Operation.READ_KEY, workOf(cell))
            + scanned * STEP_OVER_LOOKUP * pace.pass(cell, Operation.READ_KEY, workOf(cell))
            + commits * pace.commit(traffic.durability());
    return Math.max(unpaced, traffic.rate() == 0 ? 0 : (double) cell.operations() / traffic.rate());
  }

  /** Its data, with an entry for each operation of traffic that ends with its work. */
  private static DataShape workOf(Cell cell) {
    return cell.data().withEntries(Math.min(cell.operations(), cell.data().keys().capacity()));
  }
}

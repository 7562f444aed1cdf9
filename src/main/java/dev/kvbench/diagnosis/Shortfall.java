package dev.kvbench.diagnosis;

import dev.kvbench.question.level.ServiceVerdicts;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Part;
import dev.kvbench.spec.Slice;
import dev.kvbench.spec.Traffic;
import dev.kvbench.stats.Rounds;
import java.util.List;
import java.util.Optional;

/** A way in which a cell as measured differs from a service that keeps running. */
public enum Shortfall {
  /** Compaction and garbage show their cost only once the loaded entries have been written over. */
  NO_STEADY_STATE,
  MORE_THREADS_THAN_CORES,
  FELL_BEHIND,
  WRITER_FELL_BEHIND,
  /** It used all the room for inserts before its seconds were over. */
  ENDED_EARLY;

  /** A round below this share of its seconds has ended early. */
  private static final double NEARLY = 0.95;

  private static final Slice WRITES = new Slice(Part.WRITE, null);

  /** The cells that have it. A smoketest is too short to judge. */
  public List<CellResult> among(Results results, List<CellResult> cells) {
    return cells.stream()
        .filter(result -> results.isBenchmark() && result.ok() && isIn(results, result))
        .toList();
  }

  private boolean isIn(Results results, CellResult result) {
    Optional<Traffic> traffic = result.cell().traffic();
    long writerRate = traffic.map(Traffic::backgroundRate).orElse(0L);
    return switch (this) {
      case NO_STEADY_STATE -> !ServiceVerdicts.isSteady(result);
      case MORE_THREADS_THAN_CORES ->
          result.cell().threads() + (writerRate > 0 ? 1 : 0)
              > results.environmentOf(result).cores();
      case FELL_BEHIND -> ServiceVerdicts.fellBehind(result);
      case WRITER_FELL_BEHIND ->
          !ServiceVerdicts.keptUp(
              result.meanOrZero(WRITES, Metric.THROUGHPUT), (double) writerRate);
      case ENDED_EARLY -> traffic.isPresent() && endedEarly(result.elapsed(), traffic.get());
    };
  }

  private static boolean endedEarly(Rounds elapsed, Traffic traffic) {
    return traffic.room() > 0
        && !traffic.finite()
        && !elapsed.byRound().isEmpty()
        && elapsed.estimate().value() < NEARLY * 1e9 * traffic.seconds();
  }
}

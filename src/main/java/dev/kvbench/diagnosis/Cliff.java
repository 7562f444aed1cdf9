package dev.kvbench.diagnosis;

import dev.kvbench.result.CellResult;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Slice;
import dev.kvbench.stats.Histograms;
import dev.kvbench.stats.Rounds;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A percentile that lies where fast calls end and far slower ones begin. A small change in the
 * share of slow calls then moves it many times over, and that share is the steadier figure.
 *
 * @param below the latency with twice as many calls above it as the percentile has
 * @param above the latency with half as many, or the percentile of the worst round if that is
 *     higher. One stall can decide a round's percentile, and be lost among the calls of all rounds.
 */
public record Cliff(CellResult result, Slice slice, long below, long above) {
  private static final double STEEP = 8;

  public static Optional<Cliff> of(CellResult result, Slice slice, Metric metric) {
    if (!List.of(Metric.P90, Metric.P99, Metric.P999).contains(metric)
        || !result.has(slice, metric)) {
      return Optional.empty();
    }
    List<String> calls = roundsOf(result, slice);
    double beyond = 100 - metric.percentile();
    long worstRound =
        calls.stream()
            .mapToLong(round -> Histograms.valueAt(List.of(round), metric.percentile()))
            .max()
            .orElse(0);
    return Optional.of(
            new Cliff(
                result,
                slice,
                Histograms.valueAt(calls, 100 - 2 * beyond),
                Math.max(worstRound, Histograms.valueAt(calls, 100 - beyond / 2))))
        .filter(cliff -> cliff.above > STEEP * cliff.below);
  }

  /** A latency in the middle of the cliff, from which a call counts as slow. */
  public long limit() {
    return Math.round(Math.sqrt((double) below * above));
  }

  /** Any cell's share of such calls in each round. A round with none counts as half a call. */
  public Optional<Rounds> shareOfSlowCalls(CellResult any) {
    List<Double> shares =
        roundsOf(any, slice).stream()
            .map(List::of)
            .map(
                calls ->
                    Math.max(Histograms.shareFrom(calls, limit()), 0.5 / Histograms.count(calls)))
            .toList();
    return Optional.of(Rounds.of(shares))
        .filter(rounds -> !shares.isEmpty() && shares.size() == any.measured().size());
  }

  private static List<String> roundsOf(CellResult result, Slice slice) {
    Slice ranked = result.rankedSlice(slice, Metric.MAX);
    return result.measured().stream()
        .flatMap(round -> Stream.ofNullable(round.histograms().get(ranked)))
        .toList();
  }
}

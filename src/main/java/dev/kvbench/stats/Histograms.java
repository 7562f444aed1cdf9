package dev.kvbench.stats;

import com.google.common.math.Stats;
import com.google.common.primitives.Doubles;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.zip.DataFormatException;
import org.HdrHistogram.Histogram;

/**
 * Percentiles of all rounds together. A mean of each round's percentile would hide a rare stall.
 */
public final class Histograms {
  /** Keeps a stand-in value finite, however many rounds there are. */
  private static final double LARGEST_LOG = 200;

  private Histograms() {}

  /** Whether the text is HdrHistogram's compressed form in Base64, with at least one value. */
  public static boolean isValid(String text) {
    try {
      return decode(text).getTotalCount() > 0;
    } catch (RuntimeException damaged) {
      return false;
    }
  }

  /**
   * Returns a stand-in value for each round. Their geometric mean is the percentile of the merged
   * histograms. Their spread is the jackknife's, from leaving out one round at a time, or that of
   * the rounds' own percentiles if that is larger. So intervals and ratios work as for any figure.
   */
  public static Rounds percentile(SortedMap<Integer, String> byRound, double percentile) {
    List<Histogram> rounds = byRound.values().stream().map(Histograms::decode).toList();
    Histogram merged = new Histogram(rounds.get(0).getNumberOfSignificantValueDigits());
    rounds.forEach(merged::add);
    long value = merged.getValueAtPercentile(percentile);
    double[] own = new double[rounds.size()];
    double[] jackknife = new double[rounds.size()];
    for (int round = 0; round < rounds.size() && rounds.size() > 1; round++) {
      own[round] = StrictMath.log((double) rounds.get(round).getValueAtPercentile(percentile));
      merged.subtract(rounds.get(round));
      double gain = StrictMath.log((double) value / merged.getValueAtPercentile(percentile));
      jackknife[round] =
          Doubles.constrainToRange((rounds.size() - 1) * gain, -LARGEST_LOG, LARGEST_LOG);
      merged.add(rounds.get(round));
    }
    double[] logs =
        Stats.of(jackknife).populationVariance() > Stats.of(own).populationVariance()
            ? jackknife
            : own;
    double mean = Stats.meanOf(logs);
    SortedMap<Integer, Double> values = new TreeMap<>();
    for (int round : byRound.keySet()) {
      values.put(round, value * StrictMath.exp(logs[values.size()] - mean));
    }
    return new Rounds(values);
  }

  /** The calls in these histograms together. */
  public static long count(List<String> histograms) {
    return histograms.stream().mapToLong(text -> decode(text).getTotalCount()).sum();
  }

  /** The share of their calls that took this long or longer; 0 if there are none. */
  public static double shareFrom(List<String> histograms, long nanos) {
    Histogram all = merge(histograms);
    long below = all.getCountBetweenValues(0, Math.max(0, all.lowestEquivalentValue(nanos) - 1));
    return (double) (all.getTotalCount() - below) / Math.max(1, all.getTotalCount());
  }

  /** A percentile of their calls; 0 if there are none. */
  public static long valueAt(List<String> histograms, double percentile) {
    return merge(histograms).getValueAtPercentile(percentile);
  }

  private static Histogram merge(List<String> histograms) {
    return histograms.stream()
        .map(Histograms::decode)
        .reduce(
            (sum, more) -> {
              sum.add(more);
              return sum;
            })
        .orElseGet(() -> new Histogram(1));
  }

  private static Histogram decode(String text) {
    try {
      return Histogram.decodeFromCompressedByteBuffer(
          ByteBuffer.wrap(Base64.getDecoder().decode(text)), 0);
    } catch (DataFormatException e) {
      throw new IllegalArgumentException(e);
    }
  }
}

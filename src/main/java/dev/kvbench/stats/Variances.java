package dev.kvbench.stats;

import com.google.common.math.Stats;
import com.google.common.primitives.Doubles;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.special.Gamma;

/**
 * The variance of the log of each rival's cost, apart from what slowed all rivals in a round.
 *
 * <p>Few rounds say little about one variance, so each is shrunk towards the typical one. The more
 * the rivals differ in noise, the less it is shrunk. {@code PairedTest} simulates the result.
 *
 * @param freedom the degrees of freedom of each
 */
record Variances(List<Double> ofEach, double freedom) {
  /** Stands for none, as in a size that never varies. */
  private static final double NONE = 1e-24;

  private static final double MOST_BORROWED_FREEDOM = 4;
  private static final int PASSES = 4;

  /** It takes three rivals or more, each with the logs of the same two rounds or more. */
  static Variances of(List<double[]> logs) {
    double own = logs.get(0).length - 1.0;
    List<Integer> varying =
        IntStream.range(0, logs.size())
            .filter(rival -> Stats.of(logs.get(rival)).sampleVariance() > NONE)
            .boxed()
            .toList();
    double[] variances = new double[logs.size()];
    Arrays.setAll(variances, rival -> varying.contains(rival) ? 1 : NONE);
    double borrowed = 0;
    // The estimate of each depends on the weights of the others, so it is repeated.
    for (int pass = 0; pass < PASSES && !varying.isEmpty(); pass++) {
      double[] seen =
          varying.stream().mapToDouble(rival -> againstTheOthers(rival, logs, variances)).toArray();
      Stats spread = Stats.of(DoubleStream.of(seen).map(StrictMath::log));
      // The logs of equal variances would differ and fall short by this much, by chance alone.
      double excess = seen.length < 2 ? 0 : spread.sampleVariance() - Gamma.trigamma(own / 2);
      double typical = StrictMath.exp(spread.mean() - Gamma.digamma(own / 2)) * own / 2;
      borrowed =
          Doubles.min(
              MOST_BORROWED_FREEDOM,
              Math.max(0, seen.length - 2) * own / 2,
              excess > 0 ? 1 + 2 / excess : Double.MAX_VALUE);
      for (int place = 0; place < seen.length; place++) {
        variances[varying.get(place)] = (own * seen[place] + borrowed * typical) / (own + borrowed);
      }
    }
    return new Variances(Doubles.asList(variances), own + borrowed);
  }

  double ofPair(int one, int other) {
    return ofEach.get(one) + ofEach.get(other);
  }

  /** Satterthwaite's, but of three rivals the two variances are not known apart. */
  double freedomOfPair(int one, int other) {
    double share = ofEach.get(one) / ofPair(one, other);
    double gain = 1 / (share * share + (1 - share) * (1 - share)) - 1;
    return freedom * (1 + gain * (ofEach.size() - 3) / (ofEach.size() - 1));
  }

  /**
   * A rival's share of the variance of its distance from the others, of which steady ones count
   * most.
   */
  private static double againstTheOthers(int rival, List<double[]> logs, double[] variances) {
    double[] sums = new double[logs.get(rival).length];
    double weight = 0;
    for (int other = 0; other < logs.size(); other++) {
      if (other != rival) {
        weight += 1 / variances[other];
        for (int round = 0; round < sums.length; round++) {
          sums[round] += (logs.get(rival)[round] - logs.get(other)[round]) / variances[other];
        }
      }
    }
    double distance = Stats.of(sums).sampleVariance() / (weight * weight);
    return Math.max(NONE, distance * variances[rival] / (variances[rival] + 1 / weight));
  }
}

package dev.kvbench.stats;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;

/**
 * Places a cost on one side of a threshold over its baseline's, from rounds that are paired.
 *
 * @param threshold 0.05 for 5%
 * @param alpha the chance of error of the reported intervals
 * @param comparisons how many the gate has. They share its chance of a false alarm.
 */
public record GateRule(double threshold, double alpha, int comparisons) {

  /** An interval at this level reaches as far as a change must, to be found four times in five. */
  private static final double POWER_ALPHA = 0.4;

  public enum Verdict {
    PASSED,
    REGRESSED,
    INCONCLUSIVE;

    /** One regression fails a gate, and only passes pass it. */
    public static Verdict ofAll(Collection<Verdict> verdicts) {
      return verdicts.contains(REGRESSED)
          ? REGRESSED
          : verdicts.isEmpty() || verdicts.contains(INCONCLUSIVE) ? INCONCLUSIVE : PASSED;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * What the rounds say of one cost.
   *
   * @param cost over the baseline's, so that above 1 is worse
   * @param smallestDetectable the smallest increase that would usually be told from noise
   * @param settled whether the verdict is safe although the rounds were looked at again and again
   */
  public record Judgement(
      Verdict verdict, Estimate cost, double smallestDetectable, boolean settled, int rounds) {

    /** Whether it needs more rounds. It gets none once it is known to this precision. */
    public StoppingRule.Ratio progress(double precision) {
      double halfWidth =
          cost.interval().map(Estimate.Interval::halfWidth).orElse(Double.POSITIVE_INFINITY);
      return new StoppingRule.Ratio(
          rounds < StoppingRule.FEWEST_ROUNDS
              ? StoppingRule.State.OPEN
              : settled
                  ? StoppingRule.State.SETTLED
                  : halfWidth <= precision ? StoppingRule.State.NARROW : StoppingRule.State.OPEN,
          halfWidth,
          0);
    }
  }

  /** Judges each of the costs after the first, which is the baseline's. */
  public List<Judgement> judge(List<Rounds> costs) {
    int rounds = costs.stream().mapToInt(own -> own.byRound().size()).min().orElse(0);
    Ratios reported = new Ratios(costs, alpha);
    Ratios corrected = new Ratios(costs, Math.min(alpha, Ratios.ALPHA / comparisons));
    Ratios strict = new Ratios(costs, StoppingRule.settlingAlpha(rounds));
    Ratios usual = new Ratios(costs, POWER_ALPHA);
    double limit = 1 + threshold;
    List<Judgement> all = new ArrayList<>();
    for (int place = 1; place < costs.size(); place++) {
      Estimate cost = reported.of(place, 0).ratio();
      if (cost.interval().isEmpty()) {
        all.add(new Judgement(Verdict.INCONCLUSIVE, cost, Double.POSITIVE_INFINITY, false, rounds));
        continue;
      }
      Estimate sure = corrected.of(place, 0).ratio();
      Estimate surest = strict.of(place, 0).ratio();
      Verdict verdict =
          cost.high() <= limit
              ? Verdict.PASSED
              : cost.value() > limit && sure.low() > 1 ? Verdict.REGRESSED : Verdict.INCONCLUSIVE;
      boolean settled =
          surest.high() <= limit
              || (verdict == Verdict.REGRESSED && surest.low() > 1 && cost.low() > limit);
      double detectable =
          sure.high() / cost.value() * usual.of(place, 0).ratio().high() / cost.value() - 1;
      all.add(new Judgement(verdict, cost, detectable, settled, rounds));
    }
    return all;
  }
}

package dev.kvbench.stats;

/** The ratio of one time to another, and what its interval allows us to say. */
public record Comparison(Estimate ratio) {
  private static final double TOLERANCE = 1.05;

  public enum Verdict {
    FASTER,
    SLOWER,
    /** Within 5%, either way. */
    EQUIVALENT,
    INCONCLUSIVE
  }

  public Verdict verdict() {
    return ratio.interval().map(Comparison::judge).orElse(Verdict.INCONCLUSIVE);
  }

  private static Verdict judge(Estimate.Interval ratio) {
    if (ratio.low() >= 1 / TOLERANCE && ratio.high() <= TOLERANCE) {
      return Verdict.EQUIVALENT;
    }
    if (ratio.high() < 1) {
      return Verdict.FASTER;
    }
    return ratio.low() > 1 ? Verdict.SLOWER : Verdict.INCONCLUSIVE;
  }
}

package dev.kvbench.cli;

import dev.kvbench.result.BaselineComparison;
import dev.kvbench.result.Results;
import dev.kvbench.result.ServiceVerdict;
import dev.kvbench.stats.GateRule;

/** The exit codes that verdicts give. */
final class ExitCodes {
  static final int FAILED = 1;
  private static final int INCONCLUSIVE = 3;

  private ExitCodes() {}

  /** That of a run's gate and, with {@code --strict}, of its service levels. */
  static int ofVerdicts(Results results) {
    boolean strict = results.run().strict();
    int gate =
        BaselineComparison.of(results)
            .filter(comparison -> comparison.baseline().gates())
            .map(comparison -> of(comparison.verdict(), strict))
            .orElse(0);
    int levels = strict ? of(ServiceVerdict.of(results)) : 0;
    return gate == FAILED || levels == FAILED ? FAILED : Math.max(gate, levels);
  }

  static int of(GateRule.Verdict verdict, boolean strict) {
    return switch (verdict) {
      case PASSED -> 0;
      case REGRESSED -> FAILED;
      case INCONCLUSIVE -> strict ? INCONCLUSIVE : 0;
    };
  }

  private static int of(ServiceVerdict verdict) {
    return switch (verdict) {
      case PASSED -> 0;
      case FAILED -> FAILED;
      case INCONCLUSIVE -> INCONCLUSIVE;
    };
  }
}

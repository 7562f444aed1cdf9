package dev.kvbench.comparison;

import com.google.common.collect.Lists;
import dev.kvbench.result.Results;
import dev.kvbench.result.RowKey;
import dev.kvbench.spec.Metric;
import dev.kvbench.stats.Change;
import dev.kvbench.stats.Difference;
import dev.kvbench.stats.Estimate;
import dev.kvbench.stats.GateRule;
import dev.kvbench.stats.Groups;
import dev.kvbench.stats.Paired;
import dev.kvbench.stats.Rounds;
import dev.kvbench.stats.StoppingRule;
import dev.kvbench.stats.Unpaired;
import dev.kvbench.stats.Verdict;
import dev.kvbench.text.Counts;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Judges figures against those of a base, whether the two are of one run or of two. */
public final class Gate {
  /** Figures with one key are averaged. */
  private record MeanKey(String store, String operation, Metric metric) {}

  private final double percent;
  private final double alpha;
  private final boolean paired;
  private final GateRule rule;
  private final List<Check> checks;
  private final List<Check> means;

  private Gate(List<FigurePair> pairs, double percent, double alpha, boolean paired) {
    this.percent = percent;
    this.alpha = alpha;
    this.paired = paired;
    List<FigurePair> measured = pairs.stream().filter(pair -> pair.change().isPresent()).toList();
    List<List<FigurePair>> averaged =
        Groups.of(
                measured.stream().filter(pair -> pair.base().stated().isEmpty()).toList(),
                pair ->
                    new MeanKey(
                        pair.subject().name().store(),
                        pair.row().key().operation(),
                        pair.row().metric()))
            .stream()
            .filter(alike -> Groups.of(alike, pair -> pair.base().key()).size() > 1)
            .toList();
    this.rule = new GateRule(percent / 100, measured.size() + averaged.size());
    this.checks = pairs.stream().map(this::check).toList();
    this.means = averaged.stream().map(this::checkMean).toList();
  }

  /** The stores of a run against its baseline. */
  public static Gate withinRun(Results results, double percent) {
    return new Gate(
        Rivals.ofBaseline(results).stream()
            .flatMap(rivals -> FigurePair.ofBaseline(results, rivals).stream())
            .toList(),
        percent,
        results.alpha(),
        true);
  }

  public static Gate betweenRuns(List<FigurePair> pairs, double percent) {
    return new Gate(pairs, percent, Change.ALPHA, false);
  }

  /** How much worse than the base a figure may be. */
  public double percent() {
    return percent;
  }

  /** The same as it is typed. */
  public String threshold() {
    return Counts.plain(percent) + "%";
  }

  /** The chance of error of its intervals. */
  public double alpha() {
    return alpha;
  }

  public List<Check> checks() {
    return checks;
  }

  /** Those of each study and data set. */
  public List<List<Check>> byData() {
    return Groups.of(checks, check -> check.pair().base().name().heading());
  }

  /**
   * A mean can show a regression that no cell shows alone. It can hide one too, so it passes
   * nothing.
   */
  public List<Check> means() {
    return means;
  }

  /**
   * The geometric mean of the changes of all figures; empty with fewer than two. It judges nothing.
   */
  public Optional<Double> overallCost() {
    List<Double> costs =
        checks.stream()
            .flatMap(check -> check.change().stream())
            .map(change -> change.cost().value())
            .toList();
    return costs.size() < 2 ? Optional.empty() : Optional.of(Estimate.of(costs).value());
  }

  public Verdict verdict() {
    return Verdict.ofAll(
        Stream.concat(checks.stream(), means.stream()).flatMap(check -> check.verdict().stream()));
  }

  /** That of its noisiest figure; infinite while one has no interval. */
  public double smallestDetectable() {
    return checks.stream()
        .flatMap(check -> check.change().stream())
        .mapToDouble(rule::smallestDetectable)
        .max()
        .orElse(Double.POSITIVE_INFINITY);
  }

  /** Whether a figure needs more rounds; empty if it has no change. */
  public Optional<StoppingRule.Progress> progressOf(FigurePair pair, StoppingRule stopping) {
    int rounds = Math.min(pair.base().rounds().count(), pair.subject().rounds().count());
    return pair.change()
        .map(change -> stopping.judge(change, rounds, rule.isSettled(change, rounds)));
  }

  /**
   * Within a run, a figure's row is the one in {@code ratios.csv}. Between runs it allows for the
   * others.
   */
  public RatioRow rowOf(Check check) {
    FigurePair pair = check.pair();
    RatioRow named =
        check.pairs().size() == 1
            ? pair.row()
            : RatioRow.of(
                new RowKey("", pair.row().key().operation(), 0, "", 0, "", 0, ""),
                pair.row().metric(),
                pair.subject().storeId(),
                pair.base().storeId());
    RatioRow row = check.change().map(named::with).orElse(named);
    return pair.next().isEmpty()
        ? row.withVerdict(RatioRow.NO_LONGER_RUN)
        : pair.missing()
            ? row.withVerdict(RatioRow.MISSING)
            : paired ? row : row.withVerdict(check.difference().toString());
  }

  private Check check(FigurePair pair) {
    if (pair.change().isPresent()) {
      return check(List.of(pair), pair.change().get());
    }
    // Where the base cannot do the work, there is nothing to fall behind.
    Optional<Verdict> verdict =
        pair.base().unsupported()
            ? Optional.empty()
            : Optional.of(pair.missing() ? Verdict.FAILED : Verdict.INCONCLUSIVE);
    return new Check(List.of(pair), Optional.empty(), Difference.INCONCLUSIVE, verdict, false);
  }

  private Check checkMean(List<FigurePair> pairs) {
    Rounds base = Rounds.meanOf(Lists.transform(pairs, pair -> pair.base().costs()));
    Rounds next = Rounds.meanOf(Lists.transform(pairs, pair -> pair.subject().costs()));
    Change change = paired ? Paired.of(base, next, alpha) : Unpaired.of(base, next);
    boolean tested =
        pairs.stream().allMatch(pair -> pair.change().filter(Change::tested).isPresent());
    return check(pairs, tested ? change : Change.untested(change.cost().value()));
  }

  private Check check(List<FigurePair> pairs, Change change) {
    return new Check(
        pairs,
        Optional.of(change),
        change.difference().isClear() ? rule.corrected(change).difference() : change.difference(),
        Optional.of(rule.judge(change))
            .filter(verdict -> pairs.size() == 1 || verdict == Verdict.FAILED),
        rule.isBeyond(change));
  }
}

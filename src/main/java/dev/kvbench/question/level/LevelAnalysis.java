package dev.kvbench.question.level;

import com.google.common.collect.Lists;
import dev.kvbench.comparison.Lead;
import dev.kvbench.comparison.Leaders;
import dev.kvbench.comparison.Rivals;
import dev.kvbench.comparison.TieBreak;
import dev.kvbench.question.Analysis;
import dev.kvbench.question.Answer;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Question;
import dev.kvbench.spec.Slice;
import dev.kvbench.stats.Groups;
import dev.kvbench.stats.Verdict;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Judges every cell that has a service level. */
public final class LevelAnalysis implements Analysis<Question.ServiceLevels> {
  @Override
  public Class<Question.ServiceLevels> type() {
    return Question.ServiceLevels.class;
  }

  @Override
  public Optional<Question.ServiceLevels> askedBy(Mode mode, List<Cell> cells) {
    return Optional.of(new Question.ServiceLevels())
        .filter(any -> cells.stream().anyMatch(LevelAnalysis::judges));
  }

  public static boolean judges(Cell cell) {
    return cell.workload().procedure().judgesLevels();
  }

  /** A smoketest, and a cell with no figures, show nothing either way. */
  @Override
  public LevelAnswer answer(Question.ServiceLevels question, Results results) {
    List<CellResult> cells =
        results.cells().stream().filter(result -> judges(result.cell())).toList();
    Map<Cell, Verdict> verdicts = new LinkedHashMap<>();
    cells.forEach(
        result ->
            verdicts.put(
                result.cell(),
                results.isBenchmark() && result.ok()
                    ? ServiceVerdicts.of(result)
                    : Verdict.INCONCLUSIVE));
    List<String> passing =
        Groups.of(cells, CellResult::store).stream()
            .filter(
                own ->
                    own.stream().allMatch(result -> verdicts.get(result.cell()) == Verdict.PASSED))
            .map(own -> own.get(0).store())
            .toList();
    Leaders searches =
        Leaders.among(
            results,
            Rivals.byWork(
                cells.stream()
                    .filter(result -> result.cell().workload().procedure().searches())
                    .toList()));
    // More rounds do not help a store that cannot do the work.
    boolean decided =
        results.complete()
            && searches.decided()
            && cells.stream()
                .allMatch(
                    result ->
                        result.unsupported()
                            || verdicts.get(result.cell()) != Verdict.INCONCLUSIVE);
    boolean needsRounds =
        !searches.decided()
            || cells.stream()
                .anyMatch(
                    result ->
                        result.ok()
                            && verdicts.get(result.cell()) == Verdict.INCONCLUSIVE
                            && !ServiceVerdicts.missedByTheMachine(result)
                            && (result.cell().workload().procedure().searches()
                                || ServiceVerdicts.isSteady(result)));
    return new LevelAnswer(
        verdicts,
        decided,
        needsRounds,
        passing.size() == 1
            ? Optional.of(passing.get(0))
            : searches.winner().or(() -> winnerOfTheTie(results, cells)).filter(passing::contains));
  }

  /** Of the cells of one work that passed, the best binding of each engine. */
  public static List<CellResult> bestThatPassed(Results results, List<CellResult> cells) {
    List<CellResult> passed =
        cells.stream()
            .filter(result -> result.ok() && ServiceVerdicts.of(result) == Verdict.PASSED)
            .sorted(
                Comparator.comparingDouble(result -> result.meanOrZero(Slice.WHOLE, Metric.P99)))
            .toList();
    return Lead.groupsFamilies(Lists.transform(cells, results::storeOf))
        ? Groups.firsts(passed, result -> results.storeOf(result).family())
        : passed;
  }

  /** What separates those. */
  public static TieBreak<CellResult> tieBreakAmong(Results results, List<CellResult> cells) {
    return TieBreak.among(
        results,
        bestThatPassed(results, cells),
        List::of,
        List.of(Metric.P99, Metric.CPU, Metric.DISK));
  }

  private static Optional<String> winnerOfTheTie(Results results, List<CellResult> cells) {
    if (Rivals.byWork(cells).size() != 1 || cells.get(0).cell().workload().procedure().searches()) {
      return Optional.empty();
    }
    List<CellResult> best = bestThatPassed(results, cells);
    return (best.size() == 1 ? Optional.of(best.get(0)) : tieBreakAmong(results, cells).winner())
        .map(CellResult::store);
  }

  /**
   * It recommends the only store that passed, the one that won their tie-break, or the one with
   * clearly the highest rate.
   */
  public record LevelAnswer(
      Map<Cell, Verdict> verdicts, boolean decided, boolean needsRounds, Optional<String> store)
      implements Answer {
    public Verdict verdict() {
      return Verdict.ofAll(verdicts.values().stream());
    }

    @Override
    public int exitCode(boolean strict) {
      return strict ? verdict().exitCode(strict) : 0;
    }
  }
}

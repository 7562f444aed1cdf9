package dev.kvbench.question.level;

import dev.kvbench.comparison.Leaders;
import dev.kvbench.comparison.Rivals;
import dev.kvbench.question.Analysis;
import dev.kvbench.question.Answer;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Question;
import dev.kvbench.stats.Groups;
import dev.kvbench.stats.Verdict;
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
    return !cell.workload().procedure().slo().isEmpty();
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
            : searches.winner().filter(passing::contains));
  }

  /** It recommends the only store that passed, or the one with clearly the highest rate. */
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

package dev.kvbench.accuracy;

import com.google.common.collect.Maps;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.ResultsFile;
import dev.kvbench.spec.Cell;
import dev.kvbench.stats.Comparison;
import dev.kvbench.stats.Groups;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** Holds two runs of the same cells against each other. It takes their folders. */
public final class Repeatability {
  private static final double TOLERANCE = 1.15;

  private Repeatability() {}

  public static void main(String[] folders) {
    Map<Cell, CellResult> one = timed(folders[0]);
    Map<Cell, CellResult> other = timed(folders[1]);
    int agreeing = 0;
    int verdicts = 0;
    int reversed = 0;
    for (List<Cell> rivals :
        Groups.of(List.copyOf(one.keySet()), cell -> List.of(cell.operation(), cell.data()))) {
      for (Cell cell : rivals) {
        double ratio = standing(cell, rivals, one) / standing(cell, rivals, other);
        if (Math.max(ratio, 1 / ratio) <= TOLERANCE) {
          agreeing++;
        } else {
          System.out.printf(Locale.ROOT, "%.2f× %s%n", ratio, cell);
        }
        for (Cell rival : rivals) {
          if (isFaster(one, cell, rival)) {
            verdicts++;
            reversed += isFaster(other, rival, cell) ? 1 : 0;
          }
        }
      }
    }
    System.out.printf(
        "%s of %s cells agree within 15%%; %s of %s \"faster\" verdicts reverse%n",
        agreeing, one.size(), reversed, verdicts);
  }

  /** A cell's time over its rivals' geometric mean. The mean of each round's ratio is the same. */
  private static double standing(Cell cell, List<Cell> rivals, Map<Cell, CellResult> run) {
    ToDoubleFunction<Cell> logTime = each -> Math.log(run.get(each).totalTime().estimate().value());
    return Math.exp(
        logTime.applyAsDouble(cell) - rivals.stream().mapToDouble(logTime).average().orElseThrow());
  }

  private static boolean isFaster(Map<Cell, CellResult> run, Cell cell, Cell rival) {
    return run.get(cell).totalTime().over(run.get(rival).totalTime()).verdict()
        == Comparison.Verdict.FASTER;
  }

  private static Map<Cell, CellResult> timed(String folder) {
    return Maps.uniqueIndex(
        ResultsFile.read(Path.of(folder)).cells().stream().filter(CellResult::ok).toList(),
        CellResult::cell);
  }
}

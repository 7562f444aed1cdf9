package dev.kvbench.result;

import com.google.common.collect.MapDifference;
import com.google.common.collect.Maps;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.Metric;
import dev.kvbench.stats.Comparison;
import dev.kvbench.stats.Estimate;
import dev.kvbench.stats.Ratios;
import dev.kvbench.stats.Rounds;
import dev.kvbench.text.OptionsText;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** {@code ratios.csv}: one row for each pair of rivals, and each figure that ranks them. */
public final class RatiosCsv {
  public static final String HEADER =
      "study,operation,entries,keys,valueSize,order,threads,options,metric,store,against,ratio,low,high,verdict";
  private static final MathContext DIGITS = new MathContext(4);

  private RatiosCsv() {}

  public static String render(Results results) throws IOException {
    List<Stream<String>> rows = new ArrayList<>();
    for (Rivals rivals : Rivals.in(results)) {
      for (Metric metric : rivals.metrics(results)) {
        Map<Cell, Rounds> rounds = rivals.rounds(metric);
        List<Cell> cells = List.copyOf(rounds.keySet());
        Ratios ratios = new Ratios(List.copyOf(rounds.values()), results.alpha());
        for (int against = 0; against < cells.size(); against++) {
          for (int one = against + 1; one < cells.size(); one++) {
            rows.add(row(cells.get(one), cells.get(against), metric, ratios.of(one, against)));
          }
        }
      }
    }
    return ResultsCsv.render(HEADER, rows);
  }

  private static Stream<String> row(Cell one, Cell against, Metric metric, Comparison comparison) {
    MapDifference<String, String> labels =
        Maps.difference(one.labelsAndSpread(), against.labelsAndSpread());
    Map<String, String> shared = labels.entriesInCommon();
    DataShape data = one.data();
    Estimate ratio = comparison.ratio();
    return ResultsCsv.row(
        List.of(
            one.study(),
            one.operation(),
            data.entries(),
            data.keys(),
            data.valueSize(),
            data.order(),
            one.threads(),
            OptionsText.of(shared),
            metric,
            nameOf(one, shared),
            nameOf(against, shared)),
        number(ratio.value()),
        ratio.interval().map(range -> number(range.low())).orElse(""),
        ratio.interval().map(range -> number(range.high())).orElse(""),
        switch (comparison.verdict()) {
          case FASTER -> metric.higherIsBetter() ? "worse" : "better";
          case SLOWER -> metric.higherIsBetter() ? "better" : "worse";
          case EQUIVALENT -> "equivalent";
          case INCONCLUSIVE -> "inconclusive";
        });
  }

  /** The store's id, and then any setting in which it differs from the other. */
  private static String nameOf(Cell cell, Map<String, String> shared) {
    return (cell.store()
            + " "
            + OptionsText.of(Maps.filterKeys(cell.labels(), name -> !shared.containsKey(name))))
        .strip();
  }

  private static String number(double value) {
    return Double.isFinite(value)
        ? BigDecimal.valueOf(value).round(DIGITS).stripTrailingZeros().toPlainString()
        : "";
  }
}

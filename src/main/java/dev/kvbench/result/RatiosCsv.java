package dev.kvbench.result;

import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Metric;
import dev.kvbench.stats.Ratios;
import dev.kvbench.stats.Rounds;
import dev.kvbench.text.Counts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code ratios.csv}: one row for each pair of rivals, and each figure that ranks them. */
public final class RatiosCsv {

  public static final String HEADER =
      "study,operation,entries,keys,valueSize,order,threads,options,metric,store,against,ratio,low,high,verdict";

  private RatiosCsv() {}

  public static String render(Results results) throws IOException {
    List<Stream<String>> rows = new ArrayList<>();
    for (Rivals rivals : groupsOf(results)) {
      for (Metric metric : rivals.metrics(results)) {
        Map<Cell, Rounds> rounds = rivals.rounds(metric);
        List<Cell> cells = List.copyOf(rounds.keySet());
        Ratios ratios = new Ratios(List.copyOf(rounds.values()), results.alpha());
        for (int against = 0; against < cells.size(); against++) {
          for (int one = against + 1; one < cells.size(); one++) {
            rows.add(
                columnsOf(
                    RatioRow.of(cells.get(one), cells.get(against), metric, "")
                        .with(ratios.of(one, against).ratio(), metric.higherIsBetter())));
          }
        }
      }
    }
    return ResultsCsv.render(HEADER, rows);
  }

  /** A baseline comes first in its groups, so that it is what the others are held against. */
  private static List<Rivals> groupsOf(Results results) {
    List<Rivals> withBaseline = BaselineComparison.groupsOf(results);
    Set<Set<Cell>> covered =
        withBaseline.stream().map(RatiosCsv::cellsOf).collect(Collectors.toSet());
    return Stream.concat(
            withBaseline.stream(),
            Rivals.in(results).stream().filter(rivals -> !covered.contains(cellsOf(rivals))))
        .toList();
  }

  private static Set<Cell> cellsOf(Rivals rivals) {
    return rivals.cells().stream().map(CellResult::cell).collect(Collectors.toSet());
  }

  private static Stream<String> columnsOf(RatioRow row) {
    List<Object> identity = row.key().columns();
    Collections.addAll(identity, row.metric(), row.store(), row.against());
    return ResultsCsv.row(
        identity, number(row.ratio()), number(row.low()), number(row.high()), row.verdict());
  }

  private static String number(@Nullable Double value) {
    return value == null ? "" : Counts.plain(value);
  }
}

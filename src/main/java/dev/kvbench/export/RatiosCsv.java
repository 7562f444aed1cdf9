package dev.kvbench.export;

import com.google.common.collect.Iterables;
import dev.kvbench.comparison.Comparison;
import dev.kvbench.comparison.RatioRow;
import dev.kvbench.comparison.Rivals;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.spec.Cell;
import dev.kvbench.text.Counts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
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
      for (Comparison<CellResult> comparison : rivals.comparisons(results)) {
        List<CellResult> cells = comparison.entries();
        for (int place = 0; place < cells.size(); place++) {
          CellResult against = cells.get(place);
          for (CellResult one : Iterables.skip(cells, place + 1)) {
            rows.add(
                columnsOf(
                    RatioRow.of(one.cell(), against.cell(), comparison.metric())
                        .with(comparison.between(one, against))));
          }
        }
      }
    }
    return ResultsCsv.render(HEADER, rows);
  }

  /** A baseline comes first in its groups, so that it is what the others are held against. */
  private static List<Rivals> groupsOf(Results results) {
    List<Rivals> withBaseline = Rivals.ofBaseline(results);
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

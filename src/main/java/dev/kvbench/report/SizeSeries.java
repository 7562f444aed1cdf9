package dev.kvbench.report;

import static dev.kvbench.report.Table.number;
import static dev.kvbench.report.Table.text;

import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.DataShape;
import dev.kvbench.stats.Groups;
import dev.kvbench.text.Counts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Disk sizes across value sizes, for writes that share their keys, order and options. */
public record SizeSeries(Results results, List<CellResult> cells) {
  /** One more byte that adds this much to every entry has crossed a step. */
  private static final double STEP = 1.05;

  public String title() {
    Cell first = cells.get(0).cell();
    return "%s keys, %s order%s"
        .formatted(
            first.data().keys(),
            first.data().order(),
            first.labels().isEmpty() ? "" : ", " + first.labelsText());
  }

  public List<Chart> charts() {
    return Charts.ofSizes(this);
  }

  public List<Finding> findings() {
    return byStore().stream().flatMap(sizes -> steps(sizes).stream()).toList();
  }

  /** Value sizes by stores, as overhead over the flat array. */
  public Table table() {
    List<String> stores = cells.stream().map(result -> result.cell().store()).distinct().toList();
    List<Table.Column> columns = new ArrayList<>(List.of(text("Value size"), number("Entries")));
    stores.forEach(store -> columns.add(number(results.store(store).label())));
    List<List<String>> rows = new ArrayList<>();
    for (List<CellResult> sameSize : Groups.of(cells, result -> result.cell().data())) {
      DataShape data = sameSize.get(0).cell().data();
      List<String> row =
          new ArrayList<>(List.of(Formats.valueSize(data), Counts.format(data.entries())));
      for (String store : stores) {
        Optional<CellResult> found =
            sameSize.stream().filter(result -> result.cell().store().equals(store)).findFirst();
        row.add(
            Formats.figure(
                found, result -> "+" + Formats.percent(result.diskOverFlat() - 1) + "%"));
      }
      rows.add(row);
    }
    return new Table(columns, rows);
  }

  List<List<CellResult>> byStore() {
    return Groups.of(cells, result -> result.cell().store());
  }

  private Optional<Finding> steps(List<CellResult> sizes) {
    Map<Integer, CellResult> bySize = new TreeMap<>();
    sizes.stream()
        .filter(CellResult::ok)
        .forEach(result -> bySize.put(result.cell().data().valueSize(), result));
    List<String> steps = new ArrayList<>();
    int pairs = 0;
    for (Map.Entry<Integer, CellResult> size : bySize.entrySet()) {
      CellResult byteShorter = bySize.get(size.getKey() - 1);
      if (byteShorter != null) {
        pairs++;
        double growth = size.getValue().diskOverFlat() / byteShorter.diskOverFlat();
        if (growth >= STEP) {
          steps.add("%s B (%s)".formatted(Counts.format(size.getKey()), Formats.ratio(growth)));
        }
      }
    }
    String text =
        steps.isEmpty()
            ? "No step: one byte more never cost 5% more disk."
            : "One byte more grew the disk per entry at " + Formats.list(steps) + ".";
    return pairs == 0
        ? Optional.empty()
        : Optional.of(new Finding(results.store(sizes.get(0).cell().store()).label(), text));
  }
}

package dev.kvbench.study;

import dev.kvbench.model.BadInputException;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.Order;
import dev.kvbench.spec.RowFacts;
import dev.kvbench.spec.RowSource;
import dev.kvbench.spec.Settings;
import dev.kvbench.spec.Traffic;
import dev.kvbench.text.Counts;
import java.util.Map;
import java.util.TreeMap;

/** How many of a user's rows a cell loads. */
record RowChoice(RowSource source, Sizing sizing) {

  /** As many as the run asks for. */
  DataShape inOrder(Order order) {
    DataShape all = sizing.files().rows(source).all();
    return shape(all, sizing.entries().amongRows(all.entries()), order);
  }

  /** The cell with as many of them as its work can load, and with their name. */
  Cell fitted(Cell cell) {
    RowFacts facts = sizing.files().rows(source);
    DataShape rows =
        cell.traffic().filter(Traffic::makesOtherKeys).isPresent() ? facts.spaced() : facts.all();
    boolean holdsBack = cell.capacity() > cell.data().entries();
    long most = holdsBack ? RowFacts.loadable(rows.entries()) : rows.entries();
    if (most == 0) {
      throw new BadInputException(
          source.name()
              + " has too few rows to hold one back for inserts; give more, or leave out the inserts");
    }
    if (cell.data().entries() > most && sizing.entries() instanceof EntryCount.Fixed) {
      throw new BadInputException(
          "%s has only %s%s; lower --entries, or leave it out"
              .formatted(
                  source.path(),
                  Counts.of(facts.total(), "row"),
                  most == facts.total()
                      ? ""
                      : ", of which this traffic can load " + Counts.format(most)));
    }
    long entries = Math.min(most, cell.data().entries());
    Map<String, String> labels = new TreeMap<>(cell.settings());
    labels.put(
        Settings.DATA_FILE,
        source.name()
            + (entries == facts.total()
                ? ""
                : ", a sample of its " + Counts.of(facts.total(), "row")));
    return Cell.of(
        cell.study(),
        cell.store(),
        shape(rows, entries, cell.data().order()),
        cell.workload(),
        labels,
        cell.options());
  }

  private static DataShape shape(DataShape rows, long entries, Order order) {
    return new DataShape(entries, rows.keys(), rows.valueSize(), order, rows.spread());
  }
}

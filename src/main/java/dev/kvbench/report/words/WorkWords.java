package dev.kvbench.report.words;

import dev.kvbench.model.Durability;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Settings;
import dev.kvbench.spec.Traffic;
import dev.kvbench.text.Counts;

/** Says what work a figure is of. */
public final class WorkWords {
  private WorkWords() {}

  /** A few words that can follow "For". */
  public static String brief(Cell cell) {
    return cell.workload()
            .match(
                pass -> PlotNames.of(cell.operation()),
                WorkWords::brief,
                replay -> "the trace " + cell.settings().getOrDefault(Settings.TRACE, ""),
                recovery -> recovery.cutsPower() ? "power cuts" : "recovery after a kill")
        + (cell.threads() > 1 ? " from " + cell.threads() + " threads" : "")
        + (cell.workload().writes() && cell.workload().durability() == Durability.COMMIT
            ? " with " + Durability.COMMIT.inWords()
            : "")
        + " on "
        + Counts.format(cell.data().entries())
        + " entries"
        + (cell.data().keys().fromFile()
            ? " of " + cell.settings().getOrDefault(Settings.DATA_FILE, "your own")
            : "")
        + (cell.storeSpec().instances() > 1
            ? " in " + Counts.format(cell.storeSpec().instances()) + " instances"
            : "");
  }

  /**
   * A sentence to add to a chart's description. It is empty for a bulk pass, which the title names.
   */
  public static String ofChart(Cell cell) {
    String work =
        cell.workload()
            .match(
                pass -> "",
                TrafficWords::of,
                replay -> "a trace, with a commit for each write",
                recovery -> "");
    return work.isEmpty()
        ? ""
        : " Work: "
            + work
            + (cell.workload().writes() ? "; " + cell.workload().durability().inWords() : "")
            + ".";
  }

  private static String brief(Traffic traffic) {
    return (traffic.clients().isEmpty()
            ? Words.list(
                traffic.mix().percents().keySet().stream()
                    .map(
                        action ->
                            Counts.plain(traffic.mix().percentOf(action)) + "% " + action + "s")
                    .toList())
            : Counts.of(traffic.clients().size(), "group") + " of clients")
        + (traffic.rate() > 0
            ? " at " + Formats.value(Metric.THROUGHPUT, (double) traffic.rate())
            : "");
  }
}

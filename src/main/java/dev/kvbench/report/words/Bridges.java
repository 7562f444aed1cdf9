package dev.kvbench.report.words;

import static java.util.stream.Collectors.joining;

import dev.kvbench.model.StoreFacts;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Slice;
import dev.kvbench.stats.Groups;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/** Sets apart the stores that are reached through a bridge, and says what that costs them. */
public record Bridges(Results results) {
  /** Empty if none of the cells is such a store's. */
  public String noteOn(List<CellResult> cells) {
    List<CellResult> bridged =
        cells.stream().filter(result -> !bridgeOf(result).isEmpty()).toList();
    if (bridged.isEmpty()) {
      return "";
    }
    String costs =
        Groups.of(
                bridged.stream().filter(result -> result.has(Slice.WHOLE, Metric.BRIDGE)).toList(),
                this::bridgeOf)
            .stream()
            .map(alike -> "into " + bridgeOf(alike.get(0)) + ", " + costsOf(alike))
            .collect(joining("; "));
    return "Stores marked "
        + Words.list(
            bridged.stream().map(result -> "(" + bridgeOf(result) + ")").distinct().toList())
        + ", drawn as diamonds, are reached through kvbench's bridge and are not on Maven."
        + (costs.isEmpty()
            ? ""
            : " Times include the crossing, which on an engine that does nothing took: "
                + costs
                + ".");
  }

  private static String costsOf(List<CellResult> cells) {
    return Groups.of(cells, result -> result.cell().operation()).stream()
        .map(
            alike -> {
              DoubleSummaryStatistics nanos =
                  alike.stream()
                      .mapToDouble(result -> result.mean(Metric.BRIDGE))
                      .summaryStatistics();
              String least = Formats.time(nanos.getMin());
              String most = Formats.time(nanos.getMax());
              return alike.get(0).cell().operation()
                  + " "
                  + (least.equals(most) ? most : least + " to " + most);
            })
        .collect(joining(", "));
  }

  /** One sentence for a whole run; empty if it has no such store. */
  public String legend() {
    String marks =
        Words.list(
            results.stores().stream()
                .filter(StoreFacts::bridged)
                .map(store -> "(" + store.bridge() + ")")
                .distinct()
                .toList());
    return marks.isEmpty()
        ? ""
        : " Stores marked "
            + marks
            + " are not on Maven: kvbench reaches them through a bridge of its own, whose cost is in their times and shown beside them.";
  }

  private String bridgeOf(CellResult result) {
    return results.storeOf(result).bridge();
  }
}

package dev.kvbench.report;

import dev.kvbench.model.Json;
import dev.kvbench.model.Metric;
import dev.kvbench.model.Operation;
import dev.kvbench.model.Outcome;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Estimate;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One operation's time per entry across stores, ready for {@code charts.js} to draw. */
public record Chart(String title, String description, List<Row> rows) {

  /**
   * A store's line of the chart. Times are nanoseconds per entry.
   *
   * @param colour the store's place in the run, the same in every chart
   * @param value null where there is no figure; {@code text} then gives the status
   * @param unsettled a write's puts and commits alone
   * @param details the lines shown on hover
   */
  public record Row(
      String label,
      int colour,
      @Nullable Double value,
      Estimate.@Nullable Interval interval,
      @Nullable Double unsettled,
      String text,
      List<String> details) {}

  static Chart of(Panel panel, Operation operation) {
    return new Chart(
        operation.toString(),
        operation.description()
            + (operation == Operation.WRITE ? " Ring: puts and commits. Dot: with settling." : ""),
        panel.standings(operation).stream().map(result -> row(panel, result)).toList());
  }

  public String json() {
    return Json.line(rows);
  }

  private static Row row(Panel panel, CellResult result) {
    StoreFacts store = panel.storeOf(result);
    int colour = panel.results().stores().indexOf(store);
    if (result.problem().isPresent()) {
      Outcome.Unmeasured problem = result.problem().get();
      return new Row(
          store.label(), colour, null, null, null, problem.status(), List.of(problem.cause()));
    }
    Estimate total = result.totalTime().estimate();
    List<String> details = new ArrayList<>();
    details.add(Formats.time(total.value()) + " per entry");
    total
        .interval()
        .ifPresent(range -> details.add("95%: " + Formats.interval(total, Formats::time)));
    details.add(Formats.time(total.value() * panel.data().entries()) + " per pass");
    Double unsettled = null;
    if (result.metrics().contains(Metric.SETTLE)) {
      unsettled = result.rounds(Metric.TIME).estimate().value();
      details.add(Formats.time(unsettled) + " per entry before settling");
    }
    return new Row(
        store.label(),
        colour,
        total.value(),
        total.interval().orElse(null),
        unsettled,
        Formats.time(total.value()),
        details);
  }
}

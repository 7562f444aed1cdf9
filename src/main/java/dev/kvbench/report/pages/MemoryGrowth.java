package dev.kvbench.report.pages;

import com.google.common.collect.ImmutableList;
import dev.kvbench.question.level.MemoryTrend;
import dev.kvbench.report.view.Block;
import dev.kvbench.report.view.Claim;
import dev.kvbench.report.view.Finding;
import dev.kvbench.report.view.Table;
import dev.kvbench.report.view.TableBuilder;
import dev.kvbench.report.words.Formats;
import dev.kvbench.report.words.PlotNames;
import dev.kvbench.report.words.Words;
import dev.kvbench.result.CellResult;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Plot;
import dev.kvbench.spec.Slice;
import dev.kvbench.stats.Estimate;
import dev.kvbench.stats.Growth;
import dev.kvbench.text.Counts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Whether each store's memory levelled off in a soak. */
record MemoryGrowth(Scenario scenario) {
  private static final int HOUR_SECONDS = 3_600;

  /** The kernel takes mapped pages back when it needs them, so they are no leak. */
  private static final ImmutableList<Metric> HELD = ImmutableList.of(Metric.HEAP, Metric.NATIVE);

  Conclusion conclusion() {
    TableBuilder<CellResult> columns = scenario.tableOf(scenario.cells());
    for (Metric kind : List.of(Metric.HEAP, Metric.NATIVE, Metric.MAPPED)) {
      columns.text(PlotNames.of(kind), result -> inWords(result, kind));
    }
    Table table = columns.build();
    String method =
        "A verdict compares the peaks of the last three quarters of a round. A rise of under %s or %s%% counts as none, so these rounds cannot show growth below %s an hour. A cache that is still filling also grows."
            .formatted(
                Formats.bytes((double) Growth.LEAST_BYTES),
                Math.round(100 * Growth.LEAST_SHARE),
                Formats.bytes(2.0 * Growth.LEAST_BYTES / seconds() * HOUR_SECONDS));
    // The first chart goes with the answer, so it is of the memory that grows.
    List<Finding> charts =
        HELD.stream()
            .sorted(
                Comparator.comparing(
                    kind ->
                        scenario.cells().stream()
                            .noneMatch(result -> goes(result, kind, Growth.Course.RISING))))
            .map(
                kind ->
                    new SeriesChart(new Plot(Plot.Kind.SERIES, null, kind), scenario)
                        .finding("growth of " + PlotNames.of(kind)))
            .toList();
    return new Conclusion(
        new Claim(answer(), table),
        new Block.Findings(charts),
        new Block.Summary(table, new Block.Note(method)));
  }

  private boolean goes(CellResult result, Metric kind, Growth.Course course) {
    return MemoryTrend.of(result, kind).filter(trend -> trend.course() == course).isPresent();
  }

  private String inWords(CellResult result, Metric kind) {
    return MemoryTrend.of(result, kind)
        .map(MemoryGrowth::inWords)
        .orElseGet(() -> Formats.absence(result, Slice.WHOLE, kind));
  }

  private String answer() {
    List<String> clauses = new ArrayList<>();
    List<String> level = new ArrayList<>();
    List<String> open = new ArrayList<>();
    for (CellResult result : scenario.cells()) {
      String store = scenario.labelOf(result);
      List<String> rising =
          HELD.stream()
              .filter(kind -> goes(result, kind, Growth.Course.RISING))
              .map(
                  kind ->
                      "the %s of %s %s".formatted(PlotNames.of(kind), store, inWords(result, kind)))
              .toList();
      clauses.addAll(rising);
      if (HELD.stream().allMatch(kind -> goes(result, kind, Growth.Course.LEVEL))) {
        level.add(store);
      } else if (rising.isEmpty()) {
        open.add(store);
      }
    }
    String doubt =
        !clauses.isEmpty() && scenario.cells().stream().anyMatch(MemoryTrend::mayStillFillBuffers)
            ? " That is too short to tell a leak from a write buffer that fills; raise --seconds."
            : "";
    if (!level.isEmpty()) {
      clauses.add("the memory of " + Words.list(level) + " levels off");
    }
    if (!open.isEmpty()) {
      clauses.add("there is no verdict on " + Words.list(open));
    }
    return "Over %s s of steady traffic, %s."
            .formatted(Counts.plain(seconds()), String.join("; ", clauses))
        + doubt;
  }

  private static String inWords(MemoryTrend trend) {
    return switch (trend.course()) {
      case LEVEL -> "levels off at " + Formats.bytes(trend.peak().value());
      case RISING -> {
        Estimate hourly = trend.perSecond().times(HOUR_SECONDS);
        yield "grows by " + Formats.bytes(hourly.value()) + " an hour" + Formats.margin(hourly);
      }
      case UNCLEAR -> "rose unevenly, or only in some rounds";
    };
  }

  private double seconds() {
    return scenario.first().workload().timeLimit();
  }
}

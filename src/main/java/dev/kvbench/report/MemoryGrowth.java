package dev.kvbench.report;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import dev.kvbench.report.view.Block;
import dev.kvbench.report.view.Claim;
import dev.kvbench.report.view.Finding;
import dev.kvbench.report.view.Table;
import dev.kvbench.report.view.TableBuilder;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Outcome;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Part;
import dev.kvbench.spec.Plot;
import dev.kvbench.spec.Slice;
import dev.kvbench.stats.Estimate;
import dev.kvbench.stats.Growth;
import dev.kvbench.text.Counts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Whether each store's memory levelled off in a soak. */
record MemoryGrowth(Scenario scenario) {
  private static final int HOUR_SECONDS = 3_600;

  /** The usual size of an LSM store's write buffer, which grows steadily until it is full. */
  private static final long WRITE_BUFFER_BYTES = 64 << 20;

  /** The kernel takes mapped pages back when it needs them, so they are no leak. */
  private static final ImmutableList<Metric> HELD = ImmutableList.of(Metric.HEAP, Metric.NATIVE);

  /** The course of one kind of memory in every round. */
  private record Trend(List<Growth> rounds) {
    Growth.Course course() {
      return rounds.stream().map(Growth::course).distinct().count() == 1
          ? rounds.get(0).course()
          : Growth.Course.UNCLEAR;
    }

    @Override
    public String toString() {
      return switch (course()) {
        case LEVEL ->
            "levels off at "
                + Formats.bytes(Estimate.of(Lists.transform(rounds, Growth::peak)).value());
        case RISING -> {
          Estimate hourly =
              Estimate.of(Lists.transform(rounds, Growth::perSecond)).times(HOUR_SECONDS);
          yield "grows by " + Formats.bytes(hourly.value()) + " an hour" + Formats.margin(hourly);
        }
        case UNCLEAR -> "rose unevenly, or only in some rounds";
      };
    }
  }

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
    return trendOf(result, kind).filter(trend -> trend.course() == course).isPresent();
  }

  private String inWords(CellResult result, Metric kind) {
    return trendOf(result, kind)
        .map(Trend::toString)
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
        !clauses.isEmpty() && mayStillFillBuffers()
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

  /** Whether a store wrote less than one write buffer in the quarter that is not judged. */
  private boolean mayStillFillBuffers() {
    return scenario.cells().stream()
        .filter(result -> result.ok() && result.cell().workload().writes())
        .anyMatch(
            result ->
                TrafficNotes.mean(result, new Slice(Part.WRITE, null), Metric.SAMPLES)
                        * result.cell().data().entrySize()
                        / 4
                    < WRITE_BUFFER_BYTES);
  }

  private Optional<Trend> trendOf(CellResult result, Metric kind) {
    List<Slice> points =
        result.slices().stream()
            .filter(slice -> slice.at() != null && result.has(slice, kind))
            .toList();
    if (points.isEmpty() || points.size() % 4 != 0) {
      return Optional.empty();
    }
    List<Growth> rounds = new ArrayList<>();
    for (Outcome.Measured round : result.measured()) {
      rounds.add(
          Growth.of(
              Lists.transform(points, point -> requireNonNull(round.figure(point, kind))),
              seconds()));
    }
    return Optional.of(new Trend(rounds));
  }

  private double seconds() {
    return scenario.first().workload().timeLimit();
  }
}

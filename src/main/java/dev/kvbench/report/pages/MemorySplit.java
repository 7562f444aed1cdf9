package dev.kvbench.report.pages;

import com.google.common.collect.ImmutableMap;
import dev.kvbench.question.level.ServiceVerdicts;
import dev.kvbench.report.view.Axis;
import dev.kvbench.report.view.Finding;
import dev.kvbench.report.view.RowChart;
import dev.kvbench.report.view.Table;
import dev.kvbench.report.view.TableBuilder;
import dev.kvbench.report.words.Formats;
import dev.kvbench.report.words.Words;
import dev.kvbench.report.words.WorkWords;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Outcome;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Settings;
import dev.kvbench.spec.Slice;
import dev.kvbench.stats.Estimate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The peak memory of cells that have a limit on it, and its parts. All are of a cell's highest
 * round.
 */
record MemorySplit(Scenario scenario) {
  private static final ImmutableMap<Metric, String> PARTS =
      ImmutableMap.of(
          Metric.IN_HEAP,
          "heap",
          Metric.IN_CACHES,
          "caches",
          Metric.IN_WRITE_BUFFERS,
          "write buffers",
          Metric.IN_INDEXES,
          "indexes and filters");

  static String peakOf(CellResult result) {
    return highest(result)
        .map(
            round ->
                bytes(round, Metric.RSS_ANON)
                    + (ServiceVerdicts.levelled(result) ? "" : " and rising"))
        .orElse(result.ok() ? "not known on this system" : Formats.ABSENT);
  }

  /** Empty if it has no such figures. */
  String inWords(CellResult result) {
    return highest(result)
        .map(
            round -> {
              List<String> parts = new ArrayList<>();
              PARTS.forEach(
                  (metric, name) ->
                      round
                          .figure(metric)
                          .ifPresent(any -> parts.add(bytes(round, metric) + " " + name)));
              parts.add(rest(round) + " the rest");
              return "%s %s %s: %s.%s"
                  .formatted(
                      scenario.cells().size() == 1
                          ? "Its memory"
                          : "The memory of "
                              + scenario
                                  .results()
                                  .shorten(
                                      scenario.labelOf(result), scenario.results().storeOf(result)),
                      ServiceVerdicts.levelled(result) ? "levelled off at" : "was still rising at",
                      bytes(round, Metric.RSS_ANON),
                      String.join(", ", parts),
                      round
                              .figure(Metric.CACHED)
                              .map(
                                  any ->
                                      " The figures assume "
                                          + bytes(round, Metric.CACHED)
                                          + " of page cache besides.")
                              .orElse("")
                          + setUpOf(result));
            })
        .orElse("");
  }

  Optional<Table> table() {
    TableBuilder<CellResult> table =
        scenario
            .tableOf(
                scenario.cells().stream().filter(result -> highest(result).isPresent()).toList())
            .number("Peak memory", MemorySplit::peakOf);
    PARTS.forEach(
        (metric, name) ->
            table.number(
                Words.capital(name), result -> bytes(highest(result).orElseThrow(), metric)));
    return table
        .number("The rest", result -> rest(highest(result).orElseThrow()))
        .number("Page cache besides", result -> bytes(highest(result).orElseThrow(), Metric.CACHED))
        .buildIfAny();
  }

  Optional<Finding> chart() {
    long limit = scenario.first().workload().procedure().memoryLevel();
    List<RowChart.Row> rows =
        scenario.cells().stream()
            .map(this::rowOf)
            .sorted(RowChart.Row.byValue(Comparator.naturalOrder()))
            .toList();
    return Optional.of(
            new Finding(
                "peak memory",
                "anonymous memory, in the highest round. The dashed line is the limit."
                    + WorkWords.ofChart(scenario.first()),
                new RowChart(Axis.BYTES, (double) limit, rows)))
        .filter(any -> limit > 0);
  }

  /** Whether instances share their memory decides most of it. */
  private static String setUpOf(CellResult result) {
    return Optional.ofNullable(result.conditions())
        .map(given -> given.settings().get(Settings.INSTANCES.name()))
        .filter(any -> result.cell().storeSpec().instances() > 1)
        .map(words -> " It ran as " + words + ".")
        .orElse("");
  }

  private RowChart.Row rowOf(CellResult result) {
    return highest(result)
        .map(
            round ->
                RowChart.Row.of(
                    scenario.labelOf(result),
                    result.store(),
                    new Estimate(round.figure(Metric.RSS_ANON).orElseThrow(), Optional.empty()),
                    peakOf(result)))
        .orElseGet(
            () ->
                RowChart.Row.absent(
                    scenario.labelOf(result),
                    result.store(),
                    result.problem().map(Outcome.Unmeasured::reason).orElse(peakOf(result))));
  }

  private static Optional<Outcome.Measured> highest(CellResult result) {
    return result.measured().stream()
        .filter(round -> result.has(Slice.WHOLE, Metric.LEVELLED))
        .max(Comparator.comparing(round -> round.figure(Metric.RSS_ANON).orElseThrow()));
  }

  /** An engine counts memory that it has not touched yet, so the parts may exceed the whole. */
  private static String rest(Outcome.Measured round) {
    double known =
        PARTS.keySet().stream().mapToDouble(metric -> round.figure(metric).orElse(0.0)).sum();
    return Formats.bytes(Math.max(0, round.figure(Metric.RSS_ANON).orElseThrow() - known));
  }

  private static String bytes(Outcome.Measured round, Metric metric) {
    return round.figure(metric).map(Formats::bytes).orElse(Formats.ABSENT);
  }
}

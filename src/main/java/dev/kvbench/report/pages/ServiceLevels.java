package dev.kvbench.report.pages;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.kvbench.question.level.ServiceVerdicts;
import dev.kvbench.report.view.Axis;
import dev.kvbench.report.view.Block;
import dev.kvbench.report.view.Claim;
import dev.kvbench.report.view.Finding;
import dev.kvbench.report.view.RowChart;
import dev.kvbench.report.view.Table;
import dev.kvbench.report.view.TableBuilder;
import dev.kvbench.report.words.Cautions;
import dev.kvbench.report.words.Formats;
import dev.kvbench.report.words.Words;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Outcome;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.ServiceLevel;
import dev.kvbench.spec.Slice;
import dev.kvbench.spec.Workload;
import dev.kvbench.stats.Estimate;
import dev.kvbench.stats.Groups;
import dev.kvbench.stats.Histograms;
import dev.kvbench.stats.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;

/** Which stores met their service levels at a set rate. */
record ServiceLevels(Scenario scenario, Cautions cautions) {
  private static final String METHOD =
      "A store passes if it kept up with the rate in every round, and the share of its calls over each limit is within what the percentile allows, by its 95% interval over rounds."
          + " One slow call fails a limit on the maximum. One round can show no pass.";

  Conclusion conclusion() {
    List<ServiceLevel> levels = scenario.first().workload().procedure().slo();
    TableBuilder<CellResult> columns =
        scenario
            .tableOf(scenario.cells())
            .text("Verdict", ServiceLevels::verdictOn)
            .number("Throughput", result -> Formats.figure(result, Slice.WHOLE, Metric.THROUGHPUT));
    for (ServiceLevel level : levels) {
      columns.number(
          level.toString(),
          result ->
              result.ok()
                  ? latency(result, level) + ", " + ServiceVerdicts.of(result, level)
                  : Formats.ABSENT);
    }
    Table table = columns.build();
    return new Conclusion(
        new Claim(
            answer(),
            cautions.onPassed(scenario.standings(StudyPart.TIME), scenario.cells()),
            List.of(table)),
        new Block.Findings(levels.stream().map(this::chart).toList()),
        new Block.Summary(table, new Block.Note(METHOD)));
  }

  private Finding chart(ServiceLevel level) {
    List<RowChart.Row> rows =
        scenario.cells().stream()
            .map(result -> row(result, level))
            .sorted(RowChart.Row.byValue(Comparator.naturalOrder()))
            .toList();
    return new Finding(
        level.toString(),
        "the dashed line is the limit.",
        new RowChart(Axis.TIME, (double) level.limitNanos(), rows)
            .withLegend("A dot is all rounds together, and its line spans the single rounds."));
  }

  private RowChart.Row row(CellResult result, ServiceLevel level) {
    List<String> calls = callsOf(result, level);
    if (!result.ok() || Histograms.count(calls) < level.fewestCalls()) {
      return RowChart.Row.absent(
          scenario.labelOf(result),
          result.store(),
          result.problem().map(Outcome.Unmeasured::reason).orElse("withheld"));
    }
    LongSummaryStatistics rounds =
        result.measured().stream()
            .map(round -> round.histogramsFor(level))
            .filter(own -> !own.isEmpty())
            .mapToLong(own -> Histograms.valueAt(own, level.percentile()))
            .summaryStatistics();
    return RowChart.Row.of(
        scenario.labelOf(result),
        result.store(),
        new Estimate(
            (double) Histograms.valueAt(calls, level.percentile()),
            Optional.of(new Estimate.Interval((double) rounds.getMin(), (double) rounds.getMax()))),
        latency(result, level));
  }

  private static List<String> callsOf(CellResult result, ServiceLevel level) {
    return result.measured().stream()
        .flatMap(round -> round.histogramsFor(level).stream())
        .toList();
  }

  static String inWords(List<ServiceLevel> levels) {
    return Words.list(Lists.transform(levels, ServiceLevel::toString));
  }

  private String answer() {
    List<CellResult> cells = new ArrayList<>(scenario.cells());
    cells.sort(
        Comparator.comparing((CellResult result) -> !result.ok())
            .thenComparing(result -> result.ok() ? ServiceVerdicts.of(result) : Verdict.FAILED));
    Workload workload = scenario.first().workload();
    return "At %s with %s: %s."
        .formatted(
            Formats.value(Metric.THROUGHPUT, (double) workload.procedure().rate()),
            inWords(workload.procedure().slo()),
            Groups.of(cells, ServiceLevels::verdictOn).stream()
                .map(this::clauseOn)
                .collect(joining("; ")));
  }

  private String clauseOn(List<CellResult> alike) {
    String verdict = verdictOn(alike.get(0));
    String stores =
        Words.list(Lists.transform(alike, result -> scenario.labelOf(result) + reasonOf(result)));
    return !alike.get(0).ok()
        ? "no figures for " + stores + " (" + verdict + ")"
        : ServiceVerdicts.of(alike.get(0)) == Verdict.INCONCLUSIVE
            ? "inconclusive for " + stores
            : stores + " " + verdict;
  }

  private static String verdictOn(CellResult result) {
    return result
        .problem()
        .map(problem -> "cell " + problem.status())
        .orElseGet(() -> ServiceVerdicts.of(result).toString());
  }

  /** What kept a store from passing, in brackets. */
  private static String reasonOf(CellResult result) {
    if (!result.ok() || ServiceVerdicts.of(result) == Verdict.PASSED) {
      return "";
    }
    if (ServiceVerdicts.ofRate(result) != Verdict.PASSED) {
      return result.has(Slice.WHOLE, Metric.KEPT_UP)
          ? " (a group of clients reached "
              + Formats.percent(result.mean(Metric.KEPT_UP))
              + "% of its rate)"
          : " (it did " + Formats.value(Metric.THROUGHPUT, result.mean(Metric.THROUGHPUT)) + ")";
    }
    return result.cell().workload().procedure().slo().stream()
        .filter(level -> ServiceVerdicts.of(result, level) != Verdict.PASSED)
        .map(level -> level.figure() + " " + latency(result, level))
        .collect(joining(", ", " (", ")"));
  }

  private static String latency(CellResult result, ServiceLevel level) {
    List<String> calls = callsOf(result, level);
    return Histograms.count(calls) < level.fewestCalls()
        ? "withheld"
        : Formats.time((double) Histograms.valueAt(calls, level.percentile()));
  }
}

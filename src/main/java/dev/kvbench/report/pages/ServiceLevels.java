package dev.kvbench.report.pages;

import com.google.common.collect.Streams;
import dev.kvbench.question.level.LevelAnalysis;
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
import dev.kvbench.report.words.Standings;
import dev.kvbench.report.words.TieWords;
import dev.kvbench.report.words.WorkWords;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Outcome;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Plot;
import dev.kvbench.spec.ServiceLevel;
import dev.kvbench.spec.Slice;
import dev.kvbench.stats.Estimate;
import dev.kvbench.stats.Histograms;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.stream.Stream;

/** The answer, table and charts on the service levels at a set rate. */
record ServiceLevels(Scenario scenario, Cautions cautions) {
  private static final String METHOD =
      "A store passes if it kept up with the rate in every round, and the share of its calls over each limit is within what the percentile allows, by its 95% interval over rounds."
          + " One slow call fails a limit on the maximum. A pass goes by the calls as observed, and a failure by the undisturbed ones.";

  private static final String OF_MEMORY =
      " Memory passes if its peak had levelled off below the limit in every round. The rest is the JVM itself, what the allocator keeps, and what the engine does not tell.";

  Conclusion conclusion() {
    ServiceLevelWords words = new ServiceLevelWords(scenario);
    List<ServiceLevel> levels = scenario.first().workload().procedure().slo();
    TableBuilder<CellResult> columns =
        scenario
            .tableOf(scenario.cells())
            .text("Verdict", ServiceLevelWords::verdictOn)
            .number(
                "Throughput", result -> Formats.exactly(result, Slice.WHOLE, Metric.THROUGHPUT));
    for (ServiceLevel level : levels) {
      columns.number(
          level + ", as observed",
          result ->
              result.ok()
                  ? ServiceLevelWords.latency(result, level, Outcome.Measured::histogramsFor)
                      + ", "
                      + ServiceVerdicts.of(result, level)
                  : Formats.ABSENT);
      if (scenario.cells().stream().anyMatch(result -> result.has(Slice.WHOLE, Metric.DISTURBED))) {
        columns.number(
            "undisturbed " + level.figure(),
            result -> result.ok() ? ServiceLevelWords.latency(result, level) : Formats.ABSENT);
      }
    }
    MemorySplit memory = new MemorySplit(scenario);
    boolean limitsMemory = scenario.first().workload().procedure().memoryLevel() > 0;
    columns.number(
        "Peak memory",
        result ->
            limitsMemory
                ? MemorySplit.peakOf(result)
                : Formats.exactly(result, Slice.WHOLE, Metric.RSS_ANON));
    Block brief = new Block.Terminal(columns.build());
    columns.text("Watched for", ServiceLevelWords::watched);
    Table table = columns.build();
    List<CellResult> best = LevelAnalysis.bestThatPassed(scenario.results(), scenario.cells());
    TieWords<CellResult> tie =
        new TieWords<>(
            best,
            LevelAnalysis.tieBreakAmong(scenario.results(), scenario.cells()),
            scenario::labelOf);
    return new Conclusion(
        new Claim(
            words.answer(tie, memory),
            cautions
                .forChoosing()
                .onPassed(byLatency(), tie.tieBreak().winner().map(List::of).orElse(best)),
            Streams.concat(
                    Stream.of(columns.text("Why", words::why).build()),
                    tie.table().stream(),
                    memory.table().stream())
                .toList()),
        new Block.Findings(
            Stream.concat(memory.chart().stream(), levels.stream().map(this::chart)).toList()),
        new Block.Summary(
            Streams.<Block>concat(
                    Stream.of(table),
                    memory.table().stream(),
                    Stream.of(new Block.Note(METHOD + (limitsMemory ? OF_MEMORY : ""))))
                .toList()),
        brief);
  }

  /** By the p99, which also breaks a tie, or by the mean if a store has too few calls for one. */
  private Standings byLatency() {
    Standings mean = scenario.standings(StudyPart.TIME);
    Standings tail = scenario.standings(Plot.parse("p99"));
    return tail.ordered() && tail.measured().size() == mean.measured().size() ? tail : mean;
  }

  private Finding chart(ServiceLevel level) {
    List<RowChart.Row> rows =
        scenario.cells().stream()
            .map(result -> row(result, level))
            .sorted(RowChart.Row.byValue(Comparator.naturalOrder()))
            .toList();
    return new Finding(
        level.toString(),
        "the dashed line is the limit." + WorkWords.ofChart(scenario.first()),
        new RowChart(Axis.TIME, (double) level.limitNanos(), rows)
            .withLegend("A dot is all rounds together, and its line spans the single rounds."));
  }

  private RowChart.Row row(CellResult result, ServiceLevel level) {
    List<String> calls = ServiceLevelWords.callsOf(result, level, Outcome.Measured::undisturbedFor);
    if (!result.ok() || Histograms.count(calls) < level.fewestCalls()) {
      return RowChart.Row.absent(
          scenario.labelOf(result),
          result.store(),
          result.problem().map(Outcome.Unmeasured::reason).orElse(Formats.TOO_FEW));
    }
    LongSummaryStatistics rounds =
        result.measured().stream()
            .map(round -> round.undisturbedFor(level))
            .filter(own -> !own.isEmpty())
            .mapToLong(own -> Histograms.valueAt(own, level.percentile()))
            .summaryStatistics();
    return RowChart.Row.of(
        scenario.labelOf(result),
        result.store(),
        new Estimate(
            (double) Histograms.valueAt(calls, level.percentile()),
            Optional.of(new Estimate.Interval((double) rounds.getMin(), (double) rounds.getMax()))),
        ServiceLevelWords.latency(result, level));
  }
}

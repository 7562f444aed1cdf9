package dev.kvbench.report.pages;

import com.google.common.collect.Lists;
import dev.kvbench.question.level.ServiceVerdicts;
import dev.kvbench.report.view.Block;
import dev.kvbench.report.view.Claim;
import dev.kvbench.report.view.Finding;
import dev.kvbench.report.view.ProbeChart;
import dev.kvbench.report.view.Table;
import dev.kvbench.report.view.TableBuilder;
import dev.kvbench.report.words.Cautions;
import dev.kvbench.report.words.Formats;
import dev.kvbench.report.words.Standings;
import dev.kvbench.report.words.Words;
import dev.kvbench.report.words.WorkWords;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Probe;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Plot;
import dev.kvbench.spec.ServiceLevel;
import dev.kvbench.spec.Slice;
import dev.kvbench.stats.Estimate;
import dev.kvbench.stats.Rounds;
import dev.kvbench.stats.Verdict;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The highest rate at which each store met its service levels, and the probes that found it. */
record HighestRates(Scenario scenario, Cautions cautions) {
  private static final int MOST_NAMED = 3;

  Conclusion conclusion() {
    List<ServiceLevel> levels = scenario.first().workload().procedure().slo();
    List<CellResult> cells = new ArrayList<>(scenario.cells());
    cells.sort(
        Comparator.comparingDouble(result -> result.ok() ? -result.mean(Metric.MAX_RATE) : 1));
    List<CellResult> named = cells.size() > MOST_NAMED + 1 ? cells.subList(0, MOST_NAMED) : cells;
    Table found =
        scenario
            .tableOf(cells)
            .text(
                "Highest rate",
                result -> rateOf(result).replace(" for " + scenario.labelOf(result), ""))
            .number("Peak memory", result -> Formats.exactly(result, Slice.WHOLE, Metric.RSS_ANON))
            .build();
    String work = WorkWords.brief(scenario.first()) + " with " + ServiceLevelWords.inWords(levels);
    Standings rates = scenario.standings(Plot.OF_A_SEARCH.get(0));
    // A rate that is unsteady, or that missed the limits, is no ground for advice.
    boolean advises =
        rates.judged()
            && rates.measured().size() > 1
            && rates.measured().get(0).figure().orElseThrow().count() > 1
            && ServiceVerdicts.of(rates.measured().get(0).cells().get(0)) == Verdict.PASSED;
    Claim claim =
        advises
            ? new StandingsViews(rates).advice(work, cautions)
            : new Claim(
                "For %s, the highest rate was %s.%s"
                    .formatted(
                        work,
                        Words.list(Lists.transform(named, this::rateOf)),
                        named.size() == cells.size()
                            ? ""
                            : " The table has the other %d."
                                .formatted(cells.size() - named.size())),
                cautions.forChoosing().onPassed(rates, named),
                List.of(found));
    return new Conclusion(
        claim,
        new Block.Findings(
            IntStream.range(0, levels.size()).mapToObj(place -> chart(levels, place)).toList()),
        found,
        new Block.Terminal(found),
        new Block.Folded("The probes", probes(levels)));
  }

  private String rateOf(CellResult result) {
    String store = scenario.labelOf(result);
    if (!result.ok()) {
      return "unknown for %s (%s)"
          .formatted(store, Formats.absence(result, Slice.WHOLE, Metric.MAX_RATE));
    }
    Rounds rounds = result.rounds(Metric.MAX_RATE);
    Estimate rate = rounds.estimate();
    return switch (ServiceVerdicts.of(result)) {
      case PASSED ->
          "%s for %s (%s)"
              .formatted(
                  rate(rate.value()),
                  store,
                  rounds.byRound().size() == 1 ? "one round" : spread(rounds));
      case INCONCLUSIVE -> "unsteady for %s (%s)".formatted(store, spread(rounds));
      case FAILED ->
          "none for %s (it missed even at %s)"
              .formatted(
                  store,
                  rate(
                      (double)
                          result.measured().stream()
                              .flatMap(round -> round.probes().stream())
                              .mapToLong(Probe::rate)
                              .min()
                              .orElseThrow()));
    };
  }

  /** The interval or, where that says nothing, what the rounds found. */
  private static String spread(Rounds rounds) {
    Estimate rate = rounds.estimate();
    Collection<Double> found = rounds.byRound().values();
    return rounds.positive()
            && rate.interval().filter(range -> !Formats.isTooWide(rate.value(), range)).isPresent()
        ? Formats.interval(rate, HighestRates::rate)
        : "its rounds found %s to %s"
            .formatted(rate(Collections.min(found)), rate(Collections.max(found)));
  }

  private Finding chart(List<ServiceLevel> levels, int place) {
    ServiceLevel level = levels.get(place);
    List<ProbeChart.Row> rows = new ArrayList<>();
    for (CellResult result : scenario.cells()) {
      List<ProbeChart.Dot> dots =
          result.measured().stream()
              .flatMap(round -> round.probes().stream())
              .map(probe -> dotOf(probe, probe.latencies().get(place)))
              .toList();
      rows.add(new ProbeChart.Row(scenario.labelOf(result), result.store(), dots));
    }
    return new Finding(
        level.figure() + " against rate",
        "a dot for each probe of each round. A hollow one missed a limit, or fell behind."
            + WorkWords.ofChart(scenario.first()),
        new ProbeChart(level.limitNanos(), level.toString(), rows));
  }

  private static ProbeChart.Dot dotOf(Probe probe, long latency) {
    String where = Formats.time((double) latency) + " at " + rate((double) probe.rate());
    return new ProbeChart.Dot(
        probe.rate(), latency, probe.passed(), List.of(where, outcomeOf(probe)));
  }

  private Table probes(List<ServiceLevel> levels) {
    record Row(CellResult result, int round, Probe probe) {}
    List<Row> rows = new ArrayList<>();
    for (CellResult result : scenario.cells()) {
      for (int round = 1; round <= result.measured().size(); round++) {
        for (Probe probe : result.measured().get(round - 1).probes()) {
          rows.add(new Row(result, round, probe));
        }
      }
    }
    TableBuilder<Row> table =
        Table.of(rows, row -> row.result.store())
            .text("Store", row -> scenario.labelOf(row.result))
            .number("Round", row -> String.valueOf(row.round))
            .number("Rate", row -> rate((double) row.probe.rate()));
    for (ServiceLevel level : levels) {
      int place = levels.indexOf(level);
      table.number(level.figure(), row -> Formats.time((double) row.probe.latencies().get(place)));
    }
    return table.text("Outcome", row -> outcomeOf(row.probe)).build();
  }

  private static String outcomeOf(Probe probe) {
    return probe.passed()
        ? "passed"
        : !ServiceVerdicts.keptUp(probe.throughput(), (double) probe.rate())
            ? "fell behind, at " + rate(probe.throughput())
            : "missed a limit";
  }

  private static String rate(double perSecond) {
    return Formats.value(Metric.MAX_RATE, perSecond);
  }
}

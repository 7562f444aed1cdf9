package dev.kvbench.report;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.kvbench.report.view.Axis;
import dev.kvbench.report.view.Block;
import dev.kvbench.report.view.Claim;
import dev.kvbench.report.view.Finding;
import dev.kvbench.report.view.RowChart;
import dev.kvbench.report.view.Table;
import dev.kvbench.result.BaselineChange;
import dev.kvbench.result.BaselineComparison;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.OverallChange;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Slice;
import dev.kvbench.stats.Estimate;
import dev.kvbench.stats.GateRule;
import dev.kvbench.stats.Groups;
import dev.kvbench.text.Counts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What a run says of its stores against its baseline. */
record BaselineSummary(BaselineComparison comparison) {

  /** More figures than this are counted, and left to the table. */
  private static final int MOST_NAMED = 3;

  private static final Comparator<BaselineChange> WORST_FIRST =
      Comparator.comparingDouble(
          change ->
              change.judgement().map(known -> -known.cost().value()).orElse(-Double.MAX_VALUE));

  /** The chart has only the worst figures, and the tables have all. */
  private static final int MOST_CHARTED = 12;

  Conclusion conclusion() {
    List<Table> tables = tables();
    return new Conclusion(
        new Claim(answer(), "", tables), chart(), new Block.Summary(List.<Block>copyOf(tables)));
  }

  /** Rates are drawn as times, so that a change to the right is always for the worse. */
  Block chart() {
    List<BaselineChange> worst =
        comparison.changes().stream().sorted(WORST_FIRST).limit(MOST_CHARTED).toList();
    boolean oneData = byData().size() == 1;
    boolean oneStore = Groups.of(worst, this::labelOf).size() == 1;
    String threshold =
        " The dashed line is the threshold of " + comparison.baseline().threshold() + ".";
    return new Block.Findings(
        new Finding(
            "change in cost against " + baseline(),
            "to the right is worse; a rate is drawn as the time for an operation."
                + (tunes() ? "" : threshold),
            new RowChart(
                Axis.CHANGE,
                tunes() ? 1 : 1 + comparison.baseline().percent() / 100,
                worst.stream().map(change -> rowOf(change, oneStore, oneData)).toList())));
  }

  private RowChart.Row rowOf(BaselineChange change, boolean oneStore, boolean oneData) {
    String label = figureOf(change) + (oneStore ? "" : " of " + labelOf(change));
    String store = change.next().store();
    String absence = change.missing() ? "missing" : "could not be compared";
    return change
        .judgement()
        .map(GateRule.Judgement::cost)
        .map(cost -> RowChart.Row.of(label, store, cost, Formats.change(cost.value())))
        .orElse(RowChart.Row.absent(label, store, absence))
        .withDetail(oneData ? "" : change.next().cell().conditionsText());
  }

  List<Table> tables() {
    List<Table> tables = new ArrayList<>(Lists.transform(byData(), this::tableOf));
    Table.of(comparison.overall())
        .text("Figure", mean -> figureOf(mean.first()))
        .text("Store", mean -> labelOf(mean.first()))
        .number("Cells", mean -> String.valueOf(mean.parts().size()))
        .number("Change", mean -> Formats.change(mean.ratio().value()))
        .number("95% interval", mean -> Formats.interval(mean.ratio(), Formats::change))
        .buildIfAny()
        .ifPresent(means -> tables.add(means.titled("Geometric means over the cells")));
    return tables;
  }

  private String answer() {
    String limit =
        "more than %s worse than %s".formatted(comparison.baseline().threshold(), baseline());
    return switch (comparison.verdict()) {
      case PASSED ->
          "Passed: no figure of %s is %s."
                  .formatted(
                      Words.list(
                          comparison.changes().stream()
                              .map(
                                  change ->
                                      VersionSteps.labelOf(
                                          comparison.results(), change.next().store()))
                              .distinct()
                              .toList()),
                      limit)
              + gains();
      case REGRESSED ->
          "Regressed against %s, at a threshold of %s: %s."
              .formatted(baseline(), comparison.baseline().threshold(), regressions());
      case INCONCLUSIVE -> "Inconclusive: " + whyInconclusive(limit);
    };
  }

  private String whyInconclusive(String limit) {
    List<BaselineChange> open = comparison.with(GateRule.Verdict.INCONCLUSIVE);
    if (!comparison.results().ranks()) {
      return "a smoketest's times are noise; run ./run-bench.sh benchmark.";
    }
    if (!comparison.results().complete()) {
      return "the run is unfinished; finish it with --resume.";
    }
    if (comparison.results().lacksAShard()) {
      return "a shard is missing; merge again with all of them.";
    }
    if (open.isEmpty()) {
      return baseline() + " has no figure to compare with; choose another baseline.";
    }
    List<OverallChange> means =
        comparison.overall().stream()
            .filter(mean -> !Collections.disjoint(mean.parts(), open))
            .toList();
    return "no figure is shown to be %s, but that is not ruled out for %s of %s: %s."
            .formatted(
                limit,
                open.size(),
                comparison.changes().size(),
                means.isEmpty() ? named(open) : namedMeans(means))
        + (open.stream().anyMatch(change -> change.judgement().isPresent())
            ? " A larger --budget, or fewer cells, would narrow this."
            : "");
  }

  private String regressions() {
    return Stream.of(
            namedMeans(comparison.overall().stream().filter(OverallChange::regressed).toList()),
            named(comparison.with(GateRule.Verdict.REGRESSED)))
        .filter(part -> !part.isEmpty())
        .collect(joining("; "));
  }

  private String namedMeans(List<OverallChange> means) {
    return means.stream()
        .sorted(Comparator.comparingDouble(mean -> -mean.judgement().cost().value()))
        .limit(MOST_NAMED)
        .map(
            mean ->
                "%s of %s %s in the mean of %s cells"
                    .formatted(
                        figureOf(mean.first()),
                        labelOf(mean.first()),
                        Formats.changeWithInterval(mean.ratio()),
                        mean.parts().size()))
        .collect(joining("; "));
  }

  private String gains() {
    List<BaselineChange> better =
        comparison.changes().stream()
            .filter(change -> change.row().verdict().equals("better"))
            .toList();
    return better.isEmpty() ? "" : " Better: " + named(better) + ".";
  }

  private String named(List<BaselineChange> changes) {
    return changes.stream()
            .sorted(WORST_FIRST)
            .limit(MOST_NAMED)
            .map(this::inWords)
            .collect(joining("; "))
        + (changes.size() > MOST_NAMED
            ? "; and " + Counts.of(changes.size() - MOST_NAMED, "more figure")
            : "");
  }

  private String inWords(BaselineChange change) {
    Cell cell = change.next().cell();
    String subject =
        "%s of %s%s"
            .formatted(
                figureOf(change),
                labelOf(change),
                byData().size() == 1 ? "" : " (" + cell.conditionsText() + ")");
    return subject
        + change
            .ratio()
            .map(ratio -> " " + Formats.changeWithInterval(ratio))
            .orElse(change.missing() ? " is missing" : " could not be compared");
  }

  private Table tableOf(List<BaselineChange> alike) {
    Cell first = alike.get(0).base().cell();
    return Table.of(alike, change -> change.next().store())
        .text("Figure", BaselineSummary::figureOf)
        .text("Store", this::labelOf)
        .number("Baseline", change -> valueOf(change.base(), change.metric()))
        .number("Its own", change -> valueOf(change.next(), change.metric()))
        .number(
            "Change",
            change ->
                change.ratio().map(Estimate::value).map(Formats::change).orElse(Formats.ABSENT))
        .number(
            "95% interval",
            change ->
                change
                    .ratio()
                    .map(ratio -> Formats.interval(ratio, Formats::change))
                    .orElse(Formats.ABSENT))
        .column(
            Table.text(tunes() ? "Verdict" : "At " + comparison.baseline().threshold()),
            this::verdictOn)
        .build()
        .titled(first.study() + ": " + first.conditionsText());
  }

  private Table.Field verdictOn(BaselineChange change) {
    return Table.Field.badIf(
        change.verdict().equals(Optional.of(GateRule.Verdict.REGRESSED)),
        change.missing() || tunes()
            ? change.row().verdict()
            : change.verdict().map(Object::toString).orElse(Formats.ABSENT));
  }

  private List<List<BaselineChange>> byData() {
    return Groups.of(
        comparison.changes(),
        change -> List.of(change.base().cell().study(), change.base().cell().conditionsText()));
  }

  private String labelOf(BaselineChange change) {
    Map<String, String> own =
        Maps.filterEntries(
            change.next().cell().labels(),
            label -> !change.base().cell().labels().entrySet().contains(label));
    return VersionSteps.labelOf(comparison.results(), change.next().store())
        + (own.isEmpty() ? "" : ", " + Formats.options(own));
  }

  private boolean tunes() {
    return comparison.results().run().tuning() != null;
  }

  private String baseline() {
    return VersionSteps.labelOf(comparison.results(), comparison.baseline().store());
  }

  private static String figureOf(BaselineChange change) {
    return change.next().cell().operation() + " " + change.metric();
  }

  private static String valueOf(CellResult result, Metric metric) {
    return result
        .ranked(Slice.WHOLE, metric)
        .map(rounds -> Formats.value(metric, rounds.estimate().value()))
        .orElseGet(() -> Formats.absence(result, Slice.WHOLE, metric));
  }
}

package dev.kvbench.report.pages;

import static java.util.stream.Collectors.joining;

import dev.kvbench.answer.RepeatCommand;
import dev.kvbench.question.recovery.Kills;
import dev.kvbench.question.recovery.RecoveryAnswer;
import dev.kvbench.report.view.Block;
import dev.kvbench.report.view.Claim;
import dev.kvbench.report.view.Finding;
import dev.kvbench.report.view.Page;
import dev.kvbench.report.view.Table;
import dev.kvbench.report.words.Cautions;
import dev.kvbench.report.words.PlotNames;
import dev.kvbench.report.words.Rival;
import dev.kvbench.report.words.StandingsSummary;
import dev.kvbench.report.words.Words;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.StudyFacts;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Plot;
import dev.kvbench.spec.Procedure;
import dev.kvbench.spec.Workload;
import dev.kvbench.stats.Groups;
import dev.kvbench.text.Counts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The page of one part of a study: its answer, its charts, and its tables. */
public record StudyPages(StudyPart part, Cautions cautions) {
  /** More answers would not be read at a glance, so the winners are counted instead. */
  private static final int MOST_ANSWERS = 6;

  public Page page() {
    Conclusion found =
        !part.measured() ? nothingMeasured() : part.study().sizeOnly() ? sizes() : measured();
    List<Block> blocks = new ArrayList<>(found.blocks());
    Tails.causes(part.scenarios())
        .ifPresent(table -> blocks.add(new Block.Folded("Why calls were slow", table)));
    new StudyTables(part)
        .latencies()
        .ifPresent(table -> blocks.add(new Block.Folded("Latency of each kind of call", table)));
    CostTable.of(part)
        .ifPresent(
            table ->
                blocks.add(
                    new Block.Folded("The true cost: CPU, storage, memory and files", table)));
    blocks.addAll(design(part.study()));
    // A smoketest's times answer no question, and a reader must not choose by them.
    String question =
        part.results().isBenchmark() || !found.answers().isEmpty()
            ? part.study().question()
            : "Smoketest of " + part.study().name();
    return new Page(part.title(), question, found.answers(), part.notes(), blocks);
  }

  private List<Block> design(StudyFacts study) {
    List<Block> blocks =
        new ArrayList<>(
            List.of(
                new Block.Heading("About this study"),
                new Block.Note(
                    Words.sentences(Stream.of(study.note().strip(), "This command repeats it:"))),
                new Block.Code(RepeatCommand.of(part.results(), study))));
    if (!study.source().isEmpty()) {
      blocks.add(new Block.Folded("The study's file", new Block.Code(study.source())));
    }
    return blocks;
  }

  private Conclusion nothingMeasured() {
    record Problem(String store, Outcome.Unmeasured why) {}
    Set<Problem> problems = new LinkedHashSet<>();
    for (CellResult result : part.cells()) {
      result.problem().ifPresent(why -> problems.add(new Problem(result.store(), why)));
    }
    // A level that a store lacks would hide the cause that the reader can mend.
    List<String> causes =
        part.cells().stream()
            .filter(result -> !Kills.lacksTheLevel(part.results(), result))
            .flatMap(result -> result.problem().stream())
            .map(Outcome.Unmeasured::cause)
            .distinct()
            .toList();
    Table table =
        Table.of(problems, Problem::store)
            .text("Store", problem -> part.results().store(problem.store).label())
            .text("Status", problem -> problem.why.status())
            .text("Cause", problem -> problem.why.explanation())
            .build();
    // What stands in brackets is another program's own message, which the table keeps.
    return new Conclusion(
        new Claim(
            causes.size() == 1
                ? "Not measured: " + causes.get(0).replaceAll(" \\(.*\\)", "") + "."
                : "Not measured: no store could do this work.",
            table),
        new Block.Folded("What each store reported", table));
  }

  private Conclusion sizes() {
    SizeSeries series = new SizeSeries(part.results(), part.cells());
    Claim answer = series.answer();
    return new Conclusion(
        answer,
        new Block.Findings(series.findings()),
        new Block.Summary(
            answer.evidence().get(0).titled("Overhead over the bare keys and values")));
  }

  private Conclusion measured() {
    RecoveryAnswer recovery = RecoveryAnswer.of(part.results(), part.cells());
    if (recovery.testedPowerCuts()) {
      return new PowerCutFindings(recovery).conclusion();
    }
    List<EffectViews> effects =
        part.figures().stream()
            .limit(2)
            .filter(
                plot ->
                    (part.results().isBenchmark() || !PlotNames.isSpeed(plot.metric()))
                        // Between levels, that would only reflect how much was written before the
                        // kill.
                        && !(plot.metric() == Metric.FIRST_READ && recovery.tested()))
            .map(plot -> new EffectViews(part, plot))
            .toList();
    Conclusion lead = recovery.tested() ? new RecoveryFindings(recovery).conclusion() : capacity();
    if (lead.answers().isEmpty()) {
      lead = Slowdown.of(part).orElseGet(() -> comparison(effects));
    }
    // The picture of a search's answer is the chart of its rates.
    boolean searches = part.scenarios().get(0).first().workload().procedure().searches();
    List<Block> blocks = new ArrayList<>(lead.blocks());
    blocks.addAll(searches ? 0 : blocks.size(), charts());
    effects.forEach(one -> one.table().ifPresent(blocks::add));
    if (!recovery.tested()) {
      Table figures =
          part.passes().map(BulkPasses::times).orElseGet(new StudyTables(part)::figures);
      blocks.add(new Block.Folded("All figures in one table", new Block.Summary(figures)));
      blocks.add(new Block.Terminal(figures));
    }
    part.passes()
        .flatMap(BulkPasses::storage)
        .ifPresent(
            storage ->
                blocks.add(
                    new Block.Folded(
                        "Storage overhead, and the parts of a write",
                        Stream.<Block>concat(
                                Stream.of(storage.titled("")),
                                part.passes().flatMap(BulkPasses::partsOfWrites).stream())
                            .toList())));
    return new Conclusion(lead.answers(), blocks);
  }

  /** The charts of the figure that ranks the stores come first. */
  private List<Block> charts() {
    Optional<Plot> main =
        part.rankedFigures(part.scenarios().get(0)).stream()
            .findFirst()
            .filter(plot -> part.results().isBenchmark());
    List<Plot> plots =
        part.plots().stream()
            .sorted(Comparator.comparing(plot -> !main.equals(Optional.of(plot))))
            .toList();
    boolean together = part.scenarios().size() == 1 || part.passes().isPresent();
    return Groups.of(plots, plot -> together ? "" : plot).stream()
        .map(
            alike ->
                alike.stream()
                    .flatMap(
                        plot ->
                            new PlotCharts(plot, part.scenarios(), cautions).findings().stream())
                    .toList())
        .filter(findings -> !findings.isEmpty())
        .<Block>map(Block.Findings::new)
        .toList();
  }

  /** On service levels and soaks. A smoketest's figures are noise, so they decide nothing. */
  private Conclusion capacity() {
    List<Conclusion> parts = new ArrayList<>();
    for (Scenario scenario :
        part.results().isBenchmark() ? part.scenarios() : List.<Scenario>of()) {
      String subject = part.scenarios().size() == 1 ? "" : scenario.name();
      Workload workload = scenario.first().workload();
      if (workload.procedure().searches()) {
        parts.add(new HighestRates(scenario, cautions).conclusion().about(subject));
      } else if (workload.procedure().judgesLevels()) {
        parts.add(new ServiceLevels(scenario, cautions).conclusion().about(subject));
      }
      if (workload.procedure().records(Procedure.Recording.SOAK)) {
        parts.add(new MemoryGrowth(scenario).conclusion().about(subject));
      }
    }
    return Conclusion.joined(parts);
  }

  /** What a varied setting does, and who won. */
  private Conclusion comparison(List<EffectViews> effects) {
    if (!part.results().isBenchmark()) {
      return Conclusion.NONE;
    }
    Map<Scenario, Plot> ranked = new LinkedHashMap<>();
    for (Scenario scenario : part.scenarios()) {
      part.rankedFigures(scenario).stream()
          .findFirst()
          .ifPresent(plot -> ranked.put(scenario, plot));
    }
    boolean own = part.study().ownTraffic() || !part.comparesStores();
    Optional<Finding> effect =
        effects.stream()
            .flatMap(one -> one.largest().stream())
            .findFirst()
            .filter(any -> !part.study().ownTraffic());
    List<Claim> answers = new ArrayList<>(effect.map(Finding::claims).orElse(List.of()));
    if (effect.isEmpty() && (ranked.size() == 1 || (own && ranked.size() <= MOST_ANSWERS))) {
      ranked.forEach(
          (scenario, plot) ->
              answers.add(
                  new StandingsViews(scenario.standings(plot))
                      .advice(scenario.work(part.scenarios()), cautions)));
      ranked.forEach(
          (scenario, plot) ->
              Tails.cliff(scenario, plot)
                  .ifPresent(
                      cliff ->
                          answers.add(cliff.about(ranked.size() == 1 ? "" : scenario.name()))));
    } else if (part.comparesStores() && !ranked.isEmpty()) {
      answers.add(winners(ranked));
    }
    return new Conclusion(
        answers.stream().filter(claim -> !claim.text().isEmpty()).toList(),
        effect.<Block>map(Block.Findings::new).stream().toList());
  }

  private Claim winners(Map<Scenario, Plot> ranked) {
    Map<String, StandingsSummary> summaries = new LinkedHashMap<>();
    ranked.forEach(
        (scenario, plot) ->
            summaries.put(
                PlotCharts.title(plot, part.scenarios(), scenario.name()),
                new StandingsSummary(scenario.standings(plot), cautions)));
    record Row(String title, Optional<Map.Entry<String, Rival>> winner) {}
    List<Row> rows = new ArrayList<>();
    summaries.forEach((title, summary) -> rows.add(new Row(title, summary.winner())));
    List<Map.Entry<String, Rival>> winners =
        rows.stream().flatMap(row -> row.winner.stream()).toList();
    Table table =
        Table.of(rows)
            .text("Comparison", Row::title)
            .text("Winner", row -> row.winner.map(Map.Entry::getKey).orElse("no clear winner"))
            .build();
    String wins =
        Groups.of(winners, Map.Entry::getKey).stream()
            .sorted(Comparator.comparingInt(own -> -own.size()))
            .map(own -> own.get(0).getKey() + " clearly won " + own.size())
            .collect(joining(", "));
    int open = summaries.size() - winners.size();
    return new Claim(
        "Of %s by %s, %s."
            .formatted(
                Counts.of(summaries.size(), "comparison"),
                Words.brief(
                    summaries.values().stream()
                        .map(summary -> PlotNames.of(summary.standings().metric()))
                        .distinct()
                        .toList(),
                    MOST_ANSWERS,
                    "or"),
                winners.isEmpty()
                    ? "none had a clear winner"
                    : wins + (open == 0 ? "" : "; " + open + " had no clear winner")),
        cautions.onLeaders(summaries.values().iterator().next().standings(), winners),
        List.of(table));
  }
}

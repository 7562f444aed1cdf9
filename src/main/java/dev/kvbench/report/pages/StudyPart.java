package dev.kvbench.report.pages;

import com.google.common.collect.Streams;
import dev.kvbench.comparison.Rivals;
import dev.kvbench.report.view.View;
import dev.kvbench.report.words.Bridges;
import dev.kvbench.report.words.FairnessNotes;
import dev.kvbench.report.words.PlotNames;
import dev.kvbench.report.words.TimingNotes;
import dev.kvbench.report.words.TrafficWarnings;
import dev.kvbench.report.words.Words;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.result.StudyFacts;
import dev.kvbench.spec.CrashRecovery;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Plot;
import dev.kvbench.spec.Procedure;
import dev.kvbench.stats.Groups;
import dev.kvbench.text.Counts;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The cells of a study that share their data. It is one page of the report.
 *
 * @param place its number among the study's parts, from 0
 * @param scenarios none for a study of sizes alone
 */
public record StudyPart(
    Results results,
    StudyFacts study,
    int place,
    String title,
    List<CellResult> cells,
    List<Scenario> scenarios) {
  static final Plot TIME = Plot.parse("time");
  static final Plot DISK = Plot.parse("disk");

  /** A page with more would be slow to open. */
  private static final int MOST_SCENARIOS = 60;

  /** The parts of every study, in the order of the run. */
  public static List<StudyPart> of(Results results) {
    List<StudyPart> all = new ArrayList<>();
    for (List<CellResult> cells : Groups.of(results.started(), result -> result.cell().study())) {
      StudyFacts study = results.study(cells.get(0).cell().study());
      List<StudyPart> own = new ArrayList<>();
      for (List<CellResult> alike : byData(study, cells)) {
        if (study.sizeOnly()) {
          String title = new SizeSeries(results, alike).title();
          own.add(new StudyPart(results, study, own.size(), title, alike, List.of()));
          continue;
        }
        BulkPasses passes = new BulkPasses(results, alike);
        List<Scenario> scenarios =
            study.hasOwnCharts() ? Scenario.of(results, alike) : passes.scenarios();
        String title = study.hasOwnCharts() ? titleOf(alike) : passes.title();
        for (Map.Entry<String, List<Scenario>> page :
            Words.numbered(title, scenarios, MOST_SCENARIOS, Map::entry)) {
          List<Scenario> some = page.getValue();
          List<CellResult> shown =
              some.equals(scenarios)
                  ? alike
                  : some.stream().flatMap(scenario -> scenario.cells().stream()).toList();
          own.add(new StudyPart(results, study, own.size(), page.getKey(), shown, some));
        }
      }
      all.addAll(own);
    }
    return all;
  }

  private static List<List<CellResult>> byData(StudyFacts study, List<CellResult> cells) {
    if (study.sizeOnly()) {
      return Groups.of(
          cells,
          result ->
              List.of(
                  result.cell().data().keys(),
                  result.cell().data().order(),
                  result.cell().labels()));
    }
    return !study.hasOwnCharts()
        ? Rivals.panelsOf(cells)
        : Groups.of(
            cells,
            result ->
                List.of(
                    result.cell().data().withEntries(1),
                    result.cell().crash().map(CrashRecovery::cutsPower)));
  }

  private static String titleOf(List<CellResult> cells) {
    LongSummaryStatistics entries =
        cells.stream().mapToLong(result -> result.cell().data().entries()).summaryStatistics();
    return (entries.getMin() == entries.getMax() ? "" : Counts.format(entries.getMin()) + " to ")
        + PlotNames.of(cells.get(0).cell().data().withEntries(entries.getMax()));
  }

  public String viewId() {
    return "study-" + study.name();
  }

  public String link() {
    return View.linkTo(viewId(), place);
  }

  /** Empty for a study that names its charts, or that has sizes alone. */
  Optional<BulkPasses> passes() {
    return study.sizeOnly() || study.hasOwnCharts()
        ? Optional.empty()
        : Optional.of(new BulkPasses(results, cells));
  }

  /** Whether the user asked this study's question with their own flags or limits. */
  public boolean isOwnQuestion() {
    return results.isBenchmark()
        && (study.ownTraffic()
            || scenarios.stream()
                .map(scenario -> scenario.first().workload())
                .anyMatch(
                    work ->
                        work.procedure().judgesLevels()
                            || work.procedure().records(Procedure.Recording.SOAK)));
  }

  public boolean comparesVersions() {
    List<String> stores = cells.stream().map(CellResult::store).toList();
    return results.run().versions().stream()
        .anyMatch(series -> series.stores().stream().filter(stores::contains).count() > 1);
  }

  public boolean comparesEngines() {
    return Groups.of(cells, result -> results.storeOf(result).family()).size() > 1;
  }

  public boolean measured() {
    return cells.stream().anyMatch(CellResult::ok);
  }

  /** Whether each scenario compares stores, and not the settings of one store. */
  boolean comparesStores() {
    return scenarios.stream().anyMatch(Scenario::comparesStores);
  }

  List<Plot> plots() {
    return study.hasOwnCharts()
        ? study.charts()
        : scenarios.stream().anyMatch(scenario -> scenario.has(DISK))
            ? List.of(TIME, DISK)
            : List.of(TIME);
  }

  /** The plots that are one figure for each cell. */
  List<Plot> figures() {
    return plots().stream()
        .filter(plot -> plot.kind() != Plot.Kind.SERIES)
        .map(plot -> new Plot(Plot.Kind.FIGURE, plot.part(), plot.metric()))
        .distinct()
        .toList();
  }

  /** The figures that a scenario is judged by, the main one first. */
  List<Plot> rankedFigures(Scenario scenario) {
    return figures().stream()
        .map(scenario::rankable)
        .distinct()
        .filter(plot -> scenario.has(plot) && scenario.standings(plot).ordered())
        .toList();
  }

  Optional<Scenario> find(Operation operation) {
    return scenarios.stream()
        .filter(scenario -> scenario.first().operation() == operation)
        .findFirst();
  }

  /** Why cells are unsupported, each reason once. */
  static List<String> unsupported(List<CellResult> cells) {
    return cells.stream()
        .flatMap(result -> result.problem().stream())
        .filter(problem -> !problem.fault())
        .map(problem -> "Unsupported: " + problem.cause() + ".")
        .distinct()
        .toList();
  }

  /** What a reader must know to trust the comparison. */
  List<String> notes() {
    FairnessNotes fairness = new FairnessNotes(results);

    Stream<String> conditions =
        study.sizeOnly()
            ? Stream.empty()
            : Streams.concat(
                passes()
                    .map(own -> own.notes().stream())
                    .orElseGet(
                        () ->
                            Streams.concat(
                                TrafficNotes.of(this).stream(),
                                new TrafficWarnings(results, cells).all().stream(),
                                Stream.of(fairness.crashRisks(cells)))),
                Stream.of(
                    fairness.touchedValues(cells),
                    new TimingNotes(results).on(cells),
                    new Bridges(results).noteOn(cells)));
    return Streams.concat(
            new PartWarnings(results).on(cells),
            conditions,
            unsupported(cells).stream(),
            Stream.of(new Machines(results).of(cells)))
        .filter(note -> !note.isEmpty())
        .toList();
  }
}

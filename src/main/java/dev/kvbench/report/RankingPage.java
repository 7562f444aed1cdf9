package dev.kvbench.report;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.kvbench.model.Durability;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.report.view.Block;
import dev.kvbench.report.view.Page;
import dev.kvbench.report.view.Ranking;
import dev.kvbench.report.view.Table;
import dev.kvbench.report.view.TableBuilder;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Conditions;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Settings;
import dev.kvbench.stats.Comparison;
import dev.kvbench.stats.Groups;
import dev.kvbench.stats.Rounds;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The stores ranked by named mixes of the bulk passes over one data set. */
record RankingPage(StudyPart part, Cautions cautions) {
  static final String QUESTION = "Which store should I use?";

  /** A cell's colour steps at these ratios. */
  private static final double FAR = 3;

  private static final double BEHIND = 1.5;

  /** The sizes behind a projection run with cut caches, so they would rank stores wrongly. */
  static boolean ranks(StudyPart part) {
    return part.results().ranks()
        && part.measured()
        && part.comparesStores()
        && part.passes()
            .filter(passes -> Settings.PROJECT.find(passes.fixed()).isEmpty())
            .isPresent();
  }

  Page page() {
    Map<Preset, Standings> measured = new EnumMap<>(Preset.class);
    Stream.of(Preset.values())
        .forEach(
            preset -> standingsFor(preset).ifPresent(standings -> measured.put(preset, standings)));
    // A mix that no store has both figures for is left out, and each operation gets a button.
    measured
        .entrySet()
        .removeIf(one -> one.getKey().shares().size() > 1 && one.getValue().measured().isEmpty());
    boolean mixes = measured.containsKey(Preset.CACHE);
    List<Map.Entry<Preset, Standings>> all =
        measured.entrySet().stream()
            .sorted(Comparator.comparing(one -> one.getValue().measured().isEmpty()))
            .toList();
    List<Ranking.Choice> choices =
        all.stream()
            .map(one -> choiceOf(one.getKey(), one.getValue(), !mixes || !one.getKey().isPlain()))
            .toList();
    Map<Preset, Standings> columns =
        Maps.toMap(
            Preset.COLUMNS.stream().filter(measured::containsKey).toList(),
            preset -> requireNonNull(measured.get(preset)));
    Ranking ranking =
        new Ranking(
            choices,
            columns.keySet().stream().map(Preset::id).toList(),
            doubts(),
            table(all.get(0).getValue(), columns));
    return new Page(
        part.title(),
        QUESTION,
        choices.stream()
            .filter(Ranking.Choice::preset)
            .map(Ranking.Choice::claim)
            .filter(claim -> !claim.text().isEmpty())
            .toList(),
        part.notes(),
        List.of(
            new Block.Summary(ranking), Block.Links.to("A chart for each operation", part.link())));
  }

  /**
   * A mix adds times round by round. A mean of ratios would count a cheap operation as much as a
   * costly one.
   */
  private Optional<Standings> standingsFor(Preset preset) {
    if (preset == Preset.DISK) {
      return part.find(Operation.WRITE).map(scenario -> scenario.standings(StudyPart.DISK));
    }
    Map<Scenario, Double> weights = new LinkedHashMap<>();
    for (Map.Entry<Preset, Integer> share : preset.shares().entrySet()) {
      List<Scenario> scenarios = scenariosOf(share.getKey());
      if (scenarios.isEmpty()) {
        return Optional.empty();
      }
      scenarios.forEach(
          scenario -> weights.put(scenario, share.getValue() / 100.0 / scenarios.size()));
    }
    return Optional.of(
        new Standings(
            part.results(),
            Metric.TIME,
            true,
            Groups.of(part.cells(), CellResult::store).stream()
                .map(own -> mixOf(own.get(0), weights))
                .toList()));
  }

  private List<Scenario> scenariosOf(Preset kind) {
    return kind == Preset.SCANS
        ? scans()
        : part
            .find(
                kind == Preset.WRITES
                    ? Operation.WRITE
                    : kind == Preset.LOOKUPS ? Operation.READ_KEY : Operation.READ_FULL)
            .stream()
            .toList();
  }

  private Rival mixOf(CellResult any, Map<Scenario, Double> weights) {
    StoreFacts store = part.results().storeOf(any);
    String name = part.scenarios().get(0).labelOf(any);
    List<CellResult> cells = new ArrayList<>();
    List<Rounds> times = new ArrayList<>();
    for (Map.Entry<Scenario, Double> weight : weights.entrySet()) {
      Rival own =
          find(weight.getKey().standings(StudyPart.TIME), store.id())
              .orElseGet(() -> new Rival(store, name, List.of(), Optional.empty(), "not run", ""));
      if (own.figure().isEmpty()) {
        return own;
      }
      cells.addAll(own.cells());
      times.add(own.figure().get().times(weight.getValue()));
    }
    return new Rival(store, name, cells, times.stream().reduce(Rounds::plus), "", "");
  }

  /**
   * A scan that some store with a cursor lacks, such as a backward one, would leave that store
   * unranked.
   */
  private List<Scenario> scans() {
    List<Scenario> all =
        part.scenarios().stream().filter(scenario -> scenario.first().operation().scans()).toList();
    ToLongFunction<Scenario> unsupported =
        scenario -> scenario.cells().stream().filter(CellResult::unsupported).count();
    long fewest = all.stream().mapToLong(unsupported).min().orElse(0);
    return all.stream().filter(scenario -> unsupported.applyAsLong(scenario) == fewest).toList();
  }

  private Ranking.Choice choiceOf(Preset preset, Standings standings, boolean hasButton) {
    Map<String, String> ofStores = new TreeMap<>();
    standings
        .measured()
        .forEach(
            rival ->
                ofStores.put(
                    rival.id(),
                    cautions.onLeaders(standings, List.of(Map.entry(rival.name(), rival)))));
    ofStores.values().removeIf(String::isEmpty);
    Map<String, Integer> shares = new TreeMap<>();
    preset.shares().forEach((kind, percent) -> shares.put(kind.id(), percent));
    String description =
        preset.description
            + (preset != Preset.SCANS
                ? ""
                : " "
                    + Words.list(
                        scans().stream()
                            .map(scenario -> scenario.first().operation().toString())
                            .toList())
                    + ".");
    return new Ranking.Choice(
        preset.id(),
        preset.title,
        preset.subject,
        description,
        hasButton,
        shares,
        new StandingsSummary(standings, cautions).claim().about("For " + preset.subject),
        ofStores,
        new StandingsViews(standings).matrix(preset.title, "", ""));
  }

  private static Table table(Standings order, Map<Preset, Standings> columns) {
    TableBuilder<Rival> table = Table.of(order.listed(), Rival::id).text("Store", Rival::name);
    columns.forEach(
        (preset, standings) ->
            table.column(
                Table.number(preset == Preset.DISK ? "Disk" : preset.title),
                rival -> fieldOf(standings, rival.id())));
    return table.build().titled("Each figure over the lowest in its column");
  }

  private static Table.Field fieldOf(Standings standings, String store) {
    Rival rival = find(standings, store).orElse(null);
    if (rival == null || rival.figure().isEmpty()) {
      return Table.Field.of(rival == null ? "not run" : rival.status(), Table.Tone.ABSENT);
    }
    if (!standings.judged()) {
      return Table.Field.of(standings.figureOf(rival));
    }
    Comparison behind = standings.againstBest(rival);
    double ratio = behind.ratio().value();
    boolean first = standings.isFirst(rival);
    return Table.Field.of(
        (first || standings.beaten(rival)
                ? ""
                : behind.verdict() == Comparison.Verdict.EQUIVALENT ? "≈ " : "? ")
            + Formats.ratio(ratio),
        first
            ? Table.Tone.BEST
            : ratio < BEHIND ? Table.Tone.NEAR : ratio < FAR ? Table.Tone.BEHIND : Table.Tone.FAR);
  }

  private static Optional<Rival> find(Standings standings, String store) {
    return standings.listed().stream().filter(rival -> rival.id().equals(store)).findFirst();
  }

  /**
   * Speed that was bought at one level says nothing of another, so each is judged at the level
   * behind its figures.
   */
  private @Nullable Map<String, String> doubts() {
    if (!cautions.recovery().tested()) {
      return null;
    }
    Map<String, String> doubts = new TreeMap<>();
    for (List<CellResult> own : Groups.of(part.cells(), CellResult::store)) {
      String store = own.get(0).store();
      Durability level =
          own.stream()
              .flatMap(result -> Stream.ofNullable(result.conditions()))
              .map(Conditions::durability)
              .min(Comparator.naturalOrder())
              .orElse(Durability.NONE);
      cautions.recovery().doubtAbout(store, level).ifPresent(doubt -> doubts.put(store, doubt));
    }
    return doubts;
  }
}

package dev.kvbench.report;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.kvbench.model.Durability;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.report.view.Block;
import dev.kvbench.report.view.Claim;
import dev.kvbench.report.view.Page;
import dev.kvbench.report.view.Ranking;
import dev.kvbench.report.view.Table;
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

  private static final String LOOKUPS = "lookups";
  private static final String WRITES = "writes";
  private static final String SCANS = "scans";

  /** A cell's colour steps at these ratios. */
  private static final double FAR = 3;

  private static final double BEHIND = 1.5;

  private record Ranked(Ranking.Choice choice, Standings standings) {}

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
    Optional<Ranked> lookups =
        mix(
            LOOKUPS,
            "Lookups",
            "lookups",
            "Fetches by key (readKey).",
            false,
            ImmutableMap.of(LOOKUPS, 100));
    Optional<Ranked> whole =
        part.find(Operation.READ_FULL)
            .map(
                scenario ->
                    ranked(
                        "whole-values",
                        "Whole values",
                        "lookups of whole values",
                        "Fetches by key that read every byte (readFull).",
                        false,
                        Map.of(),
                        scenario.standings(StudyPart.TIME)));
    Optional<Ranked> scans =
        mix(
            SCANS,
            "Scans",
            "scans",
            "The mean time for an entry in "
                + Words.list(
                    scans().stream()
                        .map(scenario -> scenario.first().operation().toString())
                        .toList())
                + ".",
            true,
            ImmutableMap.of(SCANS, 100));
    Optional<Ranked> writes =
        mix(
            WRITES,
            "Writes",
            "writes",
            "Inserts into an empty store, with the work that they put off (write).",
            false,
            ImmutableMap.of(WRITES, 100));
    Optional<Ranked> disk =
        part.find(Operation.WRITE)
            .map(
                scenario ->
                    ranked(
                        "disk",
                        "Smallest on disk",
                        "size on disk",
                        "The blocks allocated after the load.",
                        true,
                        Map.of(),
                        scenario.standings(StudyPart.DISK)));
    Optional<Ranked> cache =
        mix(
                "cache",
                "Read-heavy cache",
                "a read-heavy cache",
                "Time for an operation, at 95% lookups and 5% bulk writes.",
                true,
                ImmutableMap.of(LOOKUPS, 95, WRITES, 5))
            .filter(RankingPage::hasFigures);
    Optional<Ranked> log =
        mix(
            "log",
            "Write-heavy log",
            "a write-heavy log",
            "Time for an operation, at 90% bulk writes and 10% lookups.",
            true,
            ImmutableMap.of(WRITES, 90, LOOKUPS, 10));
    // Without both lookups and writes there is no mix, and each operation is a preset itself.
    List<Ranked> all =
        (cache.isPresent()
                ? Stream.of(cache, log, scans, disk, lookups, whole, writes)
                : Stream.of(lookups, whole, writes, scans, disk))
            .flatMap(Optional::stream)
            .sorted(Comparator.comparing(one -> !hasFigures(one)))
            .toList();
    List<Ranked> columns =
        Stream.of(lookups, whole, scans, writes, disk).flatMap(Optional::stream).toList();
    List<Ranking.Choice> choices =
        all.stream()
            .map(Ranked::choice)
            .map(choice -> cache.isPresent() ? choice : choice.asPreset())
            .toList();
    Ranking ranking =
        new Ranking(
            choices,
            columns.stream().map(column -> column.choice().id()).toList(),
            doubts(),
            table(all.get(0).standings(), columns));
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
            new Block.Summary(ranking),
            new Block.Links(
                List.of(new Block.Link("A chart for each operation", "", part.link())))));
  }

  private static boolean hasFigures(Ranked ranked) {
    return !ranked.standings().measured().isEmpty();
  }

  /**
   * A mix adds times round by round. A mean of ratios would count a cheap operation as much as a
   * costly one.
   */
  private Optional<Ranked> mix(
      String id,
      String name,
      String subject,
      String description,
      boolean preset,
      Map<String, Integer> shares) {
    Map<Scenario, Double> weights = new LinkedHashMap<>();
    for (Map.Entry<String, Integer> share : shares.entrySet()) {
      List<Scenario> scenarios =
          share.getKey().equals(SCANS)
              ? scans()
              : part
                  .find(share.getKey().equals(WRITES) ? Operation.WRITE : Operation.READ_KEY)
                  .stream()
                  .toList();
      if (scenarios.isEmpty()) {
        return Optional.empty();
      }
      scenarios.forEach(
          scenario -> weights.put(scenario, share.getValue() / 100.0 / scenarios.size()));
    }
    List<Rival> rivals =
        Groups.of(part.cells(), result -> result.cell().store()).stream()
            .map(own -> mixOf(own.get(0), weights))
            .toList();
    return Optional.of(
        ranked(
            id,
            name,
            subject,
            description,
            preset,
            shares,
            new Standings(part.results(), Metric.TIME, true, rivals)));
  }

  private Rival mixOf(CellResult any, Map<Scenario, Double> weights) {
    StoreFacts store = part.results().store(any.cell().store());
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
        scenario ->
            scenario.cells().stream()
                .filter(result -> result.problem().filter(problem -> !problem.fault()).isPresent())
                .count();
    long fewest = all.stream().mapToLong(unsupported).min().orElse(0);
    return all.stream().filter(scenario -> unsupported.applyAsLong(scenario) == fewest).toList();
  }

  private Ranked ranked(
      String id,
      String name,
      String subject,
      String description,
      boolean preset,
      Map<String, Integer> shares,
      Standings standings) {
    Claim claim = new Verdict(standings, cautions).claim();
    Map<String, String> ofStores = new TreeMap<>();
    standings
        .measured()
        .forEach(
            rival ->
                ofStores.put(
                    rival.store().id(),
                    cautions.onLeaders(standings, List.of(Map.entry(rival.name(), rival)))));
    return new Ranked(
        new Ranking.Choice(
            id,
            name,
            subject,
            description,
            preset,
            shares,
            claim.about("For " + subject),
            Maps.filterValues(ofStores, text -> !text.isEmpty()),
            new StandingsViews(standings).matrix(name, "", "")),
        standings);
  }

  private Table table(Standings order, List<Ranked> columns) {
    return new Table(
        "Each figure over the lowest in its column",
        Stream.concat(
                Stream.of(Table.text("Store")),
                columns.stream()
                    .map(
                        column ->
                            Table.number(
                                column.standings().metric() == Metric.DISK
                                    ? "Disk"
                                    : column.choice().name())))
            .toList(),
        order.listed().stream()
            .map(
                rival ->
                    new Table.Row(
                        rival.store().id(),
                        Stream.concat(
                                Stream.of(Table.Field.of(rival.name())),
                                columns.stream()
                                    .map(column -> fieldOf(column.standings(), rival.store().id())))
                            .toList()))
            .toList());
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
    boolean first = rival.equals(standings.measured().get(0));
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
    return standings.listed().stream()
        .filter(rival -> rival.store().id().equals(store))
        .findFirst();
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
    for (List<CellResult> own : Groups.of(part.cells(), result -> result.cell().store())) {
      String store = own.get(0).cell().store();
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

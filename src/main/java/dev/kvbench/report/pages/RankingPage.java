package dev.kvbench.report.pages;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.kvbench.model.Durability;
import dev.kvbench.question.rank.PassMix;
import dev.kvbench.question.rank.Preset;
import dev.kvbench.report.view.Block;
import dev.kvbench.report.view.Page;
import dev.kvbench.report.view.Ranking;
import dev.kvbench.report.view.Table;
import dev.kvbench.report.view.TableBuilder;
import dev.kvbench.report.words.Cautions;
import dev.kvbench.report.words.Formats;
import dev.kvbench.report.words.PresetWords;
import dev.kvbench.report.words.RecoveryWords;
import dev.kvbench.report.words.Rival;
import dev.kvbench.report.words.Standings;
import dev.kvbench.report.words.Words;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Conditions;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Settings;
import dev.kvbench.spec.Slice;
import dev.kvbench.stats.Change;
import dev.kvbench.stats.Difference;
import dev.kvbench.stats.Groups;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The stores ranked by named mixes of the bulk passes over one data set. */
public record RankingPage(StudyPart part, Cautions cautions) {
  static final String QUESTION = "Which store should I use?";

  /** Those that the table has a column for. */
  private static final ImmutableList<Preset> COLUMNS =
      ImmutableList.of(
          Preset.LOOKUPS, Preset.WHOLE_VALUES, Preset.SCANS, Preset.WRITES, Preset.DISK);

  /** A cell's colour steps at these ratios. */
  private static final double FAR = 3;

  private static final double BEHIND = 1.5;

  /** The sizes behind a projection run with cut caches, so they would rank stores wrongly. */
  public static boolean suits(StudyPart part) {
    return part.results().isBenchmark()
        && part.measured()
        && part.comparesStores()
        && part.passes()
            .filter(passes -> Settings.PROJECT.find(passes.fixed()).isEmpty())
            .isPresent();
  }

  public Page page() {
    Map<Preset, Standings> measured = new EnumMap<>(Preset.class);
    Stream.of(Preset.values())
        .forEach(
            preset -> standingsFor(preset).ifPresent(standings -> measured.put(preset, standings)));
    // A mix that no store has both figures for is left out, and each operation gets a button.
    measured
        .entrySet()
        .removeIf(one -> one.getKey().shares().size() > 1 && one.getValue().measured().isEmpty());
    List<Preset> answered = Preset.answered(part.cells());
    List<Map.Entry<Preset, Standings>> all =
        measured.entrySet().stream()
            .sorted(Comparator.comparing(one -> one.getValue().measured().isEmpty()))
            .toList();
    List<Ranking.Choice> choices =
        all.stream()
            .map(
                one ->
                    choiceOf(
                        one.getKey(),
                        one.getValue(),
                        answered.contains(one.getKey())
                            || one.getKey() == Preset.DISK
                            || one.getValue().measured().isEmpty()))
            .toList();
    Map<Preset, Standings> columns =
        Maps.toMap(
            COLUMNS.stream().filter(measured::containsKey).toList(),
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
            new Block.Summary(ranking),
            Block.Links.to("A chart for each operation", part.link()),
            new Block.Terminal(figures(all.get(0).getValue(), columns))));
  }

  private Optional<Standings> standingsFor(Preset preset) {
    if (preset == Preset.DISK) {
      return part.find(Operation.WRITE).map(scenario -> scenario.standings(StudyPart.DISK));
    }
    return preset
        .mixOf(part.cells())
        .map(
            mix ->
                new Standings(
                    part.results(),
                    Metric.TIME,
                    true,
                    Groups.of(part.cells(), CellResult::store).stream()
                        .map(own -> rivalOf(own, mix))
                        .toList()));
  }

  /** A store that lacks one of the times has the status of that pass. */
  private Rival rivalOf(List<CellResult> own, PassMix mix) {
    String name = part.scenarios().get(0).labelOf(own.get(0));
    List<CellResult> parts = mix.partsAmong(own);
    return parts.stream()
        .filter(result -> !result.has(Slice.WHOLE, Metric.TIME))
        .findFirst()
        .map(result -> Rival.of(part.results(), name, result, Slice.WHOLE, Metric.TIME))
        .orElseGet(
            () ->
                new Rival(
                    part.results().storeOf(own.get(0)),
                    name,
                    parts,
                    mix.timeOf(own),
                    "not run",
                    ""));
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
    PresetWords words = PresetWords.of(preset);
    String scans =
        preset != Preset.SCANS
            ? ""
            : " "
                + Words.list(
                    Lists.transform(PassMix.commonScans(part.cells()), Operation::toString))
                + ".";
    StandingsViews views = new StandingsViews(standings);
    return new Ranking.Choice(
        preset.id(),
        words.title(),
        words.subject(),
        words.description() + scans,
        hasButton,
        shares,
        views.advice(words.subject(), cautions),
        standings.named(),
        ofStores,
        views.matrix(
            words.title(), "", "", (one, leader) -> standings.comparison().against(one, leader)));
  }

  private static String titleOf(Preset column) {
    return column == Preset.DISK ? "Disk" : PresetWords.of(column).title();
  }

  /** The same table with times and sizes in place of ratios. */
  private static Table figures(Standings order, Map<Preset, Standings> columns) {
    TableBuilder<Rival> table = Table.of(order.listed(), Rival::id).text("Store", Rival::name);
    columns.forEach(
        (preset, standings) ->
            table.number(
                titleOf(preset),
                rival ->
                    find(standings, rival.id())
                        .map(
                            own ->
                                own.figure().isEmpty()
                                    ? own.status()
                                    : standings.figureOf(own)
                                        + (preset == Preset.DISK
                                            ? ""
                                            : Formats.margin(own.estimate())))
                        .orElse("not run")));
    Optional.ofNullable(columns.get(Preset.DISK))
        .ifPresent(
            sizes ->
                table.number(
                    "Overhead",
                    rival ->
                        find(sizes, rival.id())
                            .filter(own -> own.figure().isPresent())
                            .map(
                                own -> Formats.percent(own.cells().get(0).diskOverFlat() - 1) + "%")
                            .orElse("")));
    return table.build();
  }

  private static Table table(Standings order, Map<Preset, Standings> columns) {
    TableBuilder<Rival> table = Table.of(order.listed(), Rival::id).text("Store", Rival::name);
    columns.forEach(
        (preset, standings) ->
            table.column(Table.number(titleOf(preset)), rival -> fieldOf(standings, rival.id())));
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
    Change behind = standings.againstBest(rival);
    double ratio = behind.cost().value();
    boolean first = standings.isFirst(rival);
    return Table.Field.of(
        (first || standings.beaten(rival)
                ? ""
                : behind.difference() == Difference.EQUIVALENT ? "≈ " : "? ")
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
      new RecoveryWords(cautions.recovery())
          .doubtAbout(store, level)
          .ifPresent(doubt -> doubts.put(store, doubt));
    }
    return doubts;
  }
}

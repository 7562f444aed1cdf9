package dev.kvbench.report.pages;

import dev.kvbench.model.StoreFacts;
import dev.kvbench.question.recovery.RecoveryAnswer;
import dev.kvbench.report.view.Axis;
import dev.kvbench.report.view.Block;
import dev.kvbench.report.view.Claim;
import dev.kvbench.report.view.Finding;
import dev.kvbench.report.view.Page;
import dev.kvbench.report.view.RowChart;
import dev.kvbench.report.view.Table;
import dev.kvbench.report.view.View;
import dev.kvbench.report.words.Formats;
import dev.kvbench.report.words.Rival;
import dev.kvbench.report.words.Standings;
import dev.kvbench.stats.Change;
import dev.kvbench.stats.Groups;
import dev.kvbench.text.Counts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The page of one store: where it wins and loses, and what it offers. */
public record StorePage(
    StoreFacts store,
    List<StoreComparison> comparisons,
    StoreTables facts,
    RecoveryAnswer recovery) {
  private static final int CHARTED_AT_EACH_END = 6;

  private static final String WON = "won";
  private static final String OPEN = "no clear difference";
  private static final String LOST = "lost";

  /** {@code ratio} is its cost over that of {@code other}, the best store of another family. */
  private record Place(StoreComparison comparison, Rival own, Rival other, Change ratio) {
    String byMean() {
      List<Rival> all = comparison.standings().measured();
      return (all.indexOf(own) + 1) + " of " + all.size();
    }

    String result() {
      return switch (ratio.difference()) {
        case BETTER -> WON;
        case WORSE -> LOST;
        case EQUIVALENT, INCONCLUSIVE -> OPEN;
      };
    }
  }

  static Table.Field linkTo(StoreFacts store) {
    return Table.Field.link(store.label(), store.id(), View.linkTo(idOf(store), 0));
  }

  private static String idOf(StoreFacts store) {
    return "store-" + store.id();
  }

  public View view() {
    List<Place> places =
        comparisons.stream()
            .flatMap(comparison -> placeIn(comparison).stream())
            .sorted(Comparator.comparingDouble(place -> place.ratio().cost().value()))
            .toList();
    List<Claim> answers = new ArrayList<>();
    List<Block> blocks = new ArrayList<>();
    if (!places.isEmpty()) {
      Table table = table(places);
      answers.add(
          new Claim(
              "Against the best rival in each of %s, %s won %s and lost %s; %s showed no clear difference."
                  .formatted(
                      Counts.of(places.size(), "comparison"),
                      store.label(),
                      count(places, WON),
                      count(places, LOST),
                      count(places, OPEN)),
              table));
      blocks.add(new Block.Findings(chart(places)));
      blocks.add(new Block.Folded("Every comparison", table));
    }
    RecoveryAnswer own = recovery.about(store.id());
    if (own.tested()) {
      blocks.addAll(
          List.of(new Block.Heading("What survived a kill"), new RecoveryFindings(own).table()));
    }
    if (own.testedPowerCuts()) {
      blocks.addAll(
          List.of(
              new Block.Heading("What survived a power cut"), new PowerCutFindings(own).counts()));
    }
    blocks.addAll(facts.about(store));
    return new View(
        idOf(store),
        store.id(),
        "",
        false,
        List.of(
            new Page(
                "",
                places.isEmpty() ? store.label() : "Where does " + store.label() + " win and lose?",
                answers,
                List.of(),
                blocks)));
  }

  private Optional<Place> placeIn(StoreComparison comparison) {
    Standings standings = comparison.standings();
    List<Rival> others =
        standings.measured().stream().filter(rival -> !rival.id().equals(store.id())).toList();
    // Another binding of its own engine is its rival only where there is no other.
    Optional<Rival> best =
        others.stream()
            .filter(rival -> !rival.store().family().equals(store.family()))
            .findFirst()
            .or(() -> others.stream().findFirst());
    return standings.measured().stream()
        .filter(rival -> rival.id().equals(store.id()))
        .findFirst()
        .flatMap(
            own ->
                best.map(
                    other ->
                        new Place(
                            comparison, own, other, standings.comparison().against(own, other))));
  }

  private Finding chart(List<Place> places) {
    boolean all = places.size() <= 2 * CHARTED_AT_EACH_END;
    List<Place> shown =
        all
            ? places
            : Stream.concat(
                    places.stream().limit(CHARTED_AT_EACH_END),
                    places.stream().skip(places.size() - CHARTED_AT_EACH_END))
                .toList();
    boolean oneData = Groups.of(places, place -> place.comparison().detail()).size() == 1;
    return new Finding(
        all ? "its comparisons" : "its best and worst comparisons",
        "its time or size over that of the best rival; under 1× it is ahead.",
        new RowChart(
                Axis.RATIO,
                1.0,
                shown.stream()
                    .map(
                        place ->
                            RowChart.Row.of(
                                    place.comparison().title(),
                                    store.id(),
                                    place.ratio().cost(),
                                    ratioOf(place))
                                .withDetail(oneData ? "" : place.comparison().detail()))
                    .toList())
            .ofRatios(interval(places)));
  }

  private static String interval(List<Place> places) {
    return places.get(0).comparison().standings().intervalName();
  }

  private static Table table(List<Place> places) {
    return Table.of(places)
        .column(Table.text("Comparison"), place -> place.comparison.asLink())
        .number("Figure", place -> place.comparison.standings().figureOf(place.own))
        .number("Place", Place::byMean)
        .text("Best rival", place -> place.other.name())
        .number("Over that rival", StorePage::ratioOf)
        .number(interval(places), place -> Formats.interval(place.ratio.cost(), Formats::ratio))
        .column(
            Table.text("Result"),
            place ->
                Table.Field.of(
                    place.result(),
                    place.result().equals(WON) ? Table.Tone.GOOD : Table.Tone.PLAIN))
        .build();
  }

  private static String ratioOf(Place place) {
    return Formats.mark(place.ratio().difference()) + Formats.ratio(place.ratio().cost().value());
  }

  private static long count(List<Place> places, String result) {
    return places.stream().filter(place -> place.result().equals(result)).count();
  }
}

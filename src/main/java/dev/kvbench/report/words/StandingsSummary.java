package dev.kvbench.report.words;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.kvbench.comparison.Lead;
import dev.kvbench.question.level.ServiceVerdicts;
import dev.kvbench.spec.Metric;
import dev.kvbench.stats.Difference;
import dev.kvbench.stats.Estimate;
import dev.kvbench.stats.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Who won a comparison, in one or two sentences that its intervals support. */
public record StandingsSummary(Standings standings, Cautions cautions) {
  private static final int MOST_NAMED = 3;

  /** With so few, every interval is wide, however steady the store. */
  private static final int FEW_ROUNDS = 2;

  /** The row that beat every other, if one did: its name, and its first store. */
  public Optional<Map.Entry<String, Rival>> winner() {
    return standings
        .lead()
        .filter(lead -> lead.kind() == Lead.Kind.CLEAR)
        .map(lead -> lead.leaders().get(0))
        .map(row -> Map.entry(nameOf(row).replace(Formats.STRONGER, ""), row.get(0)));
  }

  public String text() {
    List<Rival> measured = standings.measured();
    if (measured.isEmpty() || !standings.ordered()) {
      return "";
    }
    List<List<Rival>> rows = standings.rows();
    if (rows.size() == 1) {
      return "The %s of %s was %s."
          .formatted(
              PlotNames.of(standings.metric()),
              nameOf(rows.get(0)),
              standings.figureOf(measured.get(0)));
    }
    return standings.lead().map(this::inWords).orElseGet(this::range);
  }

  private String inWords(Lead<Rival> lead) {
    List<String> names = Lists.transform(lead.leaders(), this::nameOf);
    if (lead.kind() != Lead.Kind.UNTESTED && lead.beaten().isEmpty() && allKeptTheirRate()) {
      return Words.brief(names, MOST_NAMED, "and") + " kept the set rate.";
    }
    String figure = standings.figureOf(standings.measured().get(0));
    String start =
        switch (lead.kind()) {
          case UNTESTED -> PlotNames.isSpeed(standings.metric()) ? unconfirmed() : range();
          case CLEAR ->
              "%s was %s at %s, %s."
                  .formatted(names.get(0), best(), figure, marginOver(lead.beaten().get(0)));
          case LIKELY -> "%s was probably %s, at %s.".formatted(names.get(0), best(), figure);
          case LEVEL -> Words.brief(names, MOST_NAMED, "and") + " " + level(lead);
          case OPEN ->
              "%s may be %s. %s had %s, %s"
                  .formatted(
                      Words.brief(names, MOST_NAMED, "or"),
                      best(),
                      names.get(0),
                      figure,
                      open(lead));
        };
    return lead.kind() == Lead.Kind.UNTESTED || lead.kind() == Lead.Kind.CLEAR
        ? start
        : Words.sentences(Stream.of(start, doubtful(lead), nextBehind(lead)));
  }

  /** Follows the names of leaders that tie. */
  String level(Lead<Rival> lead) {
    return "tie in %s at about %s, and are at most %s apart."
        .formatted(
            PlotNames.of(standings.metric()),
            standings.figureOf(standings.measured().get(0)),
            Formats.ratio(widestGap(lead).high()));
  }

  /** Follows the figure of the first of leaders that the rounds cannot tell apart. */
  String open(Lead<Rival> lead) {
    Estimate gap = widestGap(lead);
    return gap.interval()
        .filter(range -> !Formats.isTooWide(gap.value(), range))
        .map(
            range ->
                "and %s could be level with it or up to %s behind."
                    .formatted(
                        lead.leaders().size() == 2 ? nameOf(lead.leaders().get(1)) : "the others",
                        Formats.ratio(range.high())))
        .orElse("but the rounds are too noisy to show any difference.");
  }

  private Estimate widestGap(Lead<Rival> lead) {
    return lead.leaders().stream()
        .skip(1)
        .map(row -> standings.againstBest(row.get(0)).cost())
        .max(Comparator.comparingDouble(Estimate::high))
        .orElseThrow();
  }

  /** On the nearest of those that are far behind with no proof; empty if there is none. */
  String doubtful(Lead<Rival> lead) {
    return lead.doubtful().stream()
        .findFirst()
        .map(
            row -> {
              Rival own = row.get(0);
              Rival best = standings.measured().get(0);
              int rounds = own.figure().orElseThrow().count();
              return "%s was %s behind, but %s to confirm that."
                  .formatted(
                      nameOf(row),
                      Formats.ratio(standings.againstBest(own).cost().value()),
                      rounds <= FEW_ROUNDS
                          ? rounds + " rounds are too few"
                          : noiseOf(own) >= noiseOf(best)
                              ? "is too noisy"
                              : nameOf(lead.leaders().get(0)) + " is too noisy");
            })
        .orElse("");
  }

  private static double noiseOf(Rival rival) {
    return rival.estimate().high() / rival.estimate().value();
  }

  /** Empty if no rival was beaten. */
  String nextBehind(Lead<Rival> lead) {
    return lead.beaten().stream()
        .findFirst()
        .map(
            row ->
                "%s was %s behind."
                    .formatted(
                        nameOf(row),
                        Formats.ratio(standings.againstBest(row.get(0)).cost().value())))
        .orElse("");
  }

  /** Then the throughput is what was asked for, and says nothing about speed. */
  private boolean allKeptTheirRate() {
    return standings.metric() == Metric.THROUGHPUT
        && standings.measured().stream()
            .flatMap(rival -> rival.cells().stream())
            .allMatch(
                result ->
                    result.cell().workload().procedure().rate() > 0
                        && ServiceVerdicts.ofRate(result) == Verdict.PASSED);
  }

  String marginOver(List<Rival> row) {
    Estimate ratio = standings.againstBest(row.get(0)).cost();
    return "%s %s than %s%s"
        .formatted(Formats.ratio(ratio.value()), better(), nameOf(row), intervalOf(ratio));
  }

  /** In brackets after a space; empty where it would only repeat the ratio. */
  String intervalOf(Estimate ratio) {
    Estimate.Interval range = ratio.interval().orElseThrow();
    return Formats.isTooWide(ratio.value(), range)
        ? " (at least " + Formats.ratio(range.low()) + ")"
        : Formats.ratio(range.low()).equals(Formats.ratio(range.high()))
            ? ""
            : " (" + standings.intervalName() + " " + Formats.interval(ratio, Formats::ratio) + ")";
  }

  private String unconfirmed() {
    return standings.rows().stream()
            .limit(MOST_NAMED)
            .map(row -> withFigure(row.get(0)))
            .collect(joining(", then ", "In one round, the order was ", "."))
        + " One round confirms no lead; add --rounds.";
  }

  private String range() {
    return "The "
        + PlotNames.of(standings.metric())
        + " "
        + Words.range(
            standings.measured(),
            Rival::name,
            rival -> rival.estimate().value(),
            value -> Formats.value(standings.metric(), value))
        + ".";
  }

  private String withFigure(Rival rival) {
    return "%s (%s)".formatted(rival.name(), standings.figureOf(rival));
  }

  /** A member is named in place of its family only if it beat the other members. */
  String nameOf(List<Rival> row) {
    Rival first = row.get(0);
    return row.stream()
            .skip(1)
            .allMatch(
                other ->
                    standings.judged()
                        && standings.comparison().against(other, first).difference()
                            == Difference.WORSE)
        ? first.name()
        : first.store().family();
  }

  /** What qualifies the stores that the sentence names, and who is missing from it. */
  public String caution() {
    if (!standings.ordered() || standings.measured().isEmpty()) {
      return "";
    }
    List<String> sentences = new ArrayList<>();
    standings
        .lead()
        .ifPresent(
            lead -> {
              sentences.add(
                  cautions.onLeaders(
                      standings,
                      lead.leaders().stream()
                          .limit(MOST_NAMED)
                          .map(row -> Map.entry(nameOf(row), row.get(0)))
                          .toList()));
              lead.beaten().stream()
                  .findFirst()
                  .filter(any -> PlotNames.isSpeed(standings.metric()))
                  .ifPresent(
                      row ->
                          sentences.add(
                              cautions.onRunnerUp(
                                  nameOf(row), row.get(0), standings.measured().get(0))));
            });
    // A store with too few calls for a percentile is mostly the slowest, so it must be named.
    List<String> missing =
        standings.absent().stream()
            .filter(Rival::fellOut)
            .map(rival -> rival.name() + " (" + rival.status() + ")")
            .toList();
    if (!missing.isEmpty()) {
      sentences.add("Not ranked: " + Words.brief(missing, MOST_NAMED, "and") + ".");
    }
    return Words.sentences(sentences.stream());
  }

  private String best() {
    return switch (standings.metric()) {
      case DISK -> "smallest";
      case CPU -> "cheapest";
      default -> "fastest";
    };
  }

  String better() {
    return switch (standings.metric()) {
      case DISK -> "smaller";
      case CPU -> "cheaper";
      case P50, P90, P99, P999, MAX -> "better";
      default -> "faster";
    };
  }
}

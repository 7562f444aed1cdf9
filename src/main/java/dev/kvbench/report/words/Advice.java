package dev.kvbench.report.words;

import com.google.common.collect.Lists;
import dev.kvbench.comparison.Lead;
import dev.kvbench.comparison.TieBreak;
import dev.kvbench.report.view.Table;
import dev.kvbench.spec.Metric;
import java.util.List;
import java.util.stream.Stream;

/** Which rival of a comparison to use, and why. */
public record Advice(StandingsSummary summary) {
  private static final int MOST_NAMED = 3;

  /** {@code work} follows "For". The text is empty where the figures allow no claim. */
  public String text(String work) {
    Standings standings = summary.standings();
    if (standings.measured().isEmpty() || !standings.ordered()) {
      return "";
    }
    Lead<Rival> lead =
        standings.lead().filter(one -> one.kind() != Lead.Kind.UNTESTED).orElse(null);
    if (lead == null) {
      return "For "
          + work
          + (standings.rows().size() == 1
              ? ", %s %s.".formatted(summary.nameOf(standings.rows().get(0)), figure())
              : ": " + summary.text());
    }
    String first = summary.nameOf(lead.leaders().get(0));
    TieWords<List<Rival>> tie = tieAmong(lead);
    String start =
        switch (lead.kind()) {
          case CLEAR ->
              "use %s: it %s, %s."
                  .formatted(first, figure(), summary.marginOver(lead.beaten().get(0)));
          case LIKELY -> "%s is probably best: it %s.".formatted(first, figure());
          case LEVEL ->
              "%s. %s %s"
                  .formatted(
                      tie.advice(),
                      tie.tieBreak().advantages().isEmpty() ? "They" : names(lead, "and"),
                      summary.level(lead));
          case OPEN, UNTESTED ->
              "it is still open whether %s is best. %s %s, %s"
                  .formatted(names(lead, "or"), first, figure(), summary.open(lead));
        };
    String rest =
        Words.sentences(
            Stream.of(
                start,
                tie.reasons(),
                summary.doubtful(lead),
                lead.kind() == Lead.Kind.CLEAR ? "" : summary.nextBehind(lead)));
    return "For "
        + work
        + ", "
        + TodayWords.of(summary).map(today -> today.advice(lead, figure(), rest)).orElse(rest);
  }

  /** The figures that it names beside the main one. */
  public List<Table> tables() {
    return Stream.concat(
            summary.standings().lead().flatMap(lead -> tieAmong(lead).table()).stream(),
            TodayWords.of(summary).flatMap(TodayWords::table).stream())
        .toList();
  }

  private TieWords<List<Rival>> tieAmong(Lead<Rival> lead) {
    List<Metric> metrics =
        lead.kind() == Lead.Kind.UNTESTED
            ? List.of()
            : TieBreak.metricsAfter(summary.standings().metric());
    return new TieWords<>(
        lead.leaders(),
        TieBreak.among(
            summary.cautions().results(), lead.leaders(), row -> row.get(0).cells(), metrics),
        summary::nameOf);
  }

  private String names(Lead<Rival> lead, String conjunction) {
    return Words.brief(Lists.transform(lead.leaders(), summary::nameOf), MOST_NAMED, conjunction);
  }

  /** The best figure, as it follows the name of its store. */
  private String figure() {
    Rival best = summary.standings().measured().get(0);
    String value = summary.standings().figureOf(best);
    Metric metric = summary.standings().metric();
    return switch (metric) {
      case TIME ->
          "took "
              + value
              + (best.cells().get(0).cell().operation().scans() ? " an entry" : " an operation");
      case THROUGHPUT -> "did " + value;
      case MAX_RATE -> "held " + value;
      case DISK -> "took " + value;
      default -> "had a " + PlotNames.of(metric) + " of " + value;
    };
  }
}

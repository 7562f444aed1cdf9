package dev.kvbench.report.words;

import dev.kvbench.comparison.Lead;
import dev.kvbench.comparison.TieBreak;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.report.view.Table;
import dev.kvbench.spec.Metric;
import dev.kvbench.stats.Estimate;
import java.util.List;
import java.util.Optional;

/** Advice to a user whose own set-up is among the rivals. */
record TodayWords(StandingsSummary summary, Rival today) {

  /** Empty unless that set-up has a figure, and so has another rival. */
  static Optional<TodayWords> of(StandingsSummary summary) {
    List<Rival> measured = summary.standings().measured();
    return measured.stream()
        .filter(rival -> rival.id().endsWith(StoreFacts.AS_THE_USER_RUNS_IT))
        .findFirst()
        .filter(any -> summary.standings().judged() && measured.size() > 1)
        .map(today -> new TodayWords(summary, today));
  }

  /** {@code figure} is the best one in words, and {@code usual} the advice to any other user. */
  String advice(Lead<Rival> lead, String figure, String usual) {
    boolean clear = lead.kind() == Lead.Kind.CLEAR;
    if (!best().equals(today) && summary.standings().beaten(today)) {
      Estimate ratio = summary.standings().againstBest(today).cost();
      return "%s would be %s %s%s%s than what you run today.%s"
          .formatted(
              nameOfBest(),
              Formats.ratio(ratio.value()),
              summary.better(),
              summary.intervalOf(ratio),
              onDisk().tieBreak().advantages().stream()
                  .findFirst()
                  .map(
                      size ->
                          " and "
                              + Formats.ratio(size.ratio())
                              + (size.ahead().equals(today) ? " larger" : " smaller"))
                  .orElse(""),
              clear ? "" : " Among the others, " + usual);
    }
    return clear && lead.leaders().get(0).contains(today)
        ? "keep what you run today: %s %s, %s."
            .formatted(
                best().equals(today)
                    ? "it"
                    : "it was not clearly behind " + nameOfBest() + ", which",
                figure,
                summary.marginOver(lead.beaten().get(0)))
        : usual + (best().equals(today) ? "" : " What you run today was not clearly behind.");
  }

  /** What bears out the difference in size. */
  Optional<Table> table() {
    return best().equals(today) ? Optional.empty() : onDisk().table();
  }

  private TieWords<Rival> onDisk() {
    List<Rival> both = List.of(best(), today);
    return new TieWords<>(
        both,
        TieBreak.among(
            summary.cautions().results(),
            both,
            Rival::cells,
            TieBreak.metricsAfter(summary.standings().metric()).stream()
                .filter(Metric.DISK::equals)
                .toList()),
        Rival::name);
  }

  private String nameOfBest() {
    return today.id().equals(best().id() + StoreFacts.AS_THE_USER_RUNS_IT)
        ? best().name() + " with kvbench's settings"
        : summary.cautions().results().shorten(best().name(), best().store());
  }

  private Rival best() {
    return summary.standings().measured().get(0);
  }
}

package dev.kvbench.report.words;

import static java.util.stream.Collectors.joining;

import dev.kvbench.comparison.TieBreak;
import dev.kvbench.report.view.Table;
import dev.kvbench.spec.Metric;
import dev.kvbench.stats.Groups;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The choice among stores that tie, and its reasons. */
public record TieWords<T>(List<T> tied, TieBreak<T> tieBreak, Function<T, String> name) {
  private static final int MOST_NAMED = 3;

  /** A clause such as "use LMDB". */
  public String advice() {
    if (tieBreak.advantages().isEmpty() && tied.size() > 1) {
      return "it does not matter whether you use "
          + Words.brief(tied.stream().map(name).toList(), MOST_NAMED + 1, "or");
    }
    return "use "
        + (tied.size() == 1
            ? name.apply(tied.get(0))
            : tieBreak
                .winner()
                .map(name)
                .orElseGet(
                    () ->
                        byStore().stream()
                            .map(
                                own ->
                                    name.apply(own.get(0).ahead())
                                        + " for the least "
                                        + Words.list(
                                            own.stream()
                                                .map(one -> figureOf(one.metric()))
                                                .toList()))
                            .collect(joining(", or "))));
  }

  /** A sentence; empty if nothing separates them. */
  public String reasons() {
    return tieBreak.advantages().isEmpty()
        ? ""
        : byStore().stream()
            .map(
                own ->
                    name.apply(own.get(0).ahead())
                        + " has "
                        + Words.list(
                            own.stream()
                                .map(
                                    one ->
                                        "%s %s %s%s"
                                            .formatted(
                                                Formats.ratio(one.ratio()),
                                                Metric.PERCENTILES.contains(one.metric())
                                                    ? "lower"
                                                    : "less",
                                                figureOf(one.metric()),
                                                tied.size() > 2
                                                    ? " than " + name.apply(one.next())
                                                    : ""))
                                .toList()))
            .collect(joining("; ", "", "."));
  }

  /** What bears the reasons out. */
  public Optional<Table> table() {
    return Table.of(tieBreak.advantages())
        .text("Figure", one -> PlotNames.of(one.metric()))
        .text("Lowest", one -> name.apply(one.ahead()))
        .text("Next", one -> name.apply(one.next()))
        .number("Ratio", one -> Formats.ratio(one.ratio()))
        .buildIfAny();
  }

  private List<List<TieBreak.Advantage<T>>> byStore() {
    return Groups.of(tieBreak.advantages(), TieBreak.Advantage::ahead);
  }

  private static String figureOf(Metric metric) {
    return metric == Metric.DISK
        ? "disk use"
        : metric == Metric.CPU ? "CPU use" : PlotNames.of(metric) + " latency";
  }
}

package dev.kvbench.report;

import com.google.common.collect.Lists;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.spec.Plot;
import dev.kvbench.stats.Comparison;
import dev.kvbench.stats.Estimate;
import dev.kvbench.stats.Ratios;
import dev.kvbench.stats.Rounds;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;

/** Rivals by their mean time, each judged against the first. */
final class Standings {
  record Rival(String name, Rounds time) {}

  private final List<Rival> rivals;
  private final Ratios ratios;

  Standings(Results results, List<Rival> unsorted) {
    rivals =
        unsorted.stream()
            .sorted(Comparator.comparingDouble(rival -> rival.time().estimate().value()))
            .toList();
    ratios = new Ratios(Lists.transform(rivals, Rival::time), results.alpha());
  }

  static Standings of(
      Results results, List<CellResult> compared, Function<CellResult, String> name) {
    return of(results, compared, name, Plot.parse("time"));
  }

  /** The same by another figure, among the cells that have it. */
  static Standings of(
      Results results, List<CellResult> compared, Function<CellResult, String> name, Plot plot) {
    return new Standings(
        results,
        compared.stream()
            .flatMap(
                result ->
                    result
                        .ranked(plot.slice(), plot.metric())
                        .filter(Rounds::positive)
                        .map(
                            rounds ->
                                new Rival(
                                    name.apply(result),
                                    plot.metric().higherIsBetter() ? rounds.inverse() : rounds))
                        .stream())
            .toList());
  }

  List<Rival> rivals() {
    return rivals;
  }

  Rival leader() {
    return rivals.get(0);
  }

  /** A rival's time over the leader's. */
  Comparison against(Rival rival) {
    return ratios.of(rivals.indexOf(rival), 0);
  }

  /** Who may be best, and the leader's margin over those it beat. Empty without a rival. */
  Optional<String> inWords(String better) {
    if (rivals.size() < 2) {
      return Optional.empty();
    }
    List<Rival> beaten = judged(Comparison.Verdict.SLOWER);
    List<Rival> equivalent = judged(Comparison.Verdict.EQUIVALENT);
    // A rival can be ahead in the rounds they share only if the run was stopped between them.
    List<Rival> undecided = judged(Comparison.Verdict.INCONCLUSIVE, Comparison.Verdict.FASTER);
    StringJoiner sentences = new StringJoiner(" ");
    if (!undecided.isEmpty()) {
      sentences.add(
          "Inconclusive: any of %s may be best."
              .formatted(names(rivals.stream().filter(rival -> !beaten.contains(rival)).toList())));
    }
    if (!beaten.isEmpty()) {
      sentences.add(
          leader().name()
              + " was "
              + margin(beaten.get(0), better)
              + (beaten.size() > 1 ? " and " + margin(beaten.get(beaten.size() - 1), better) : "")
              + ".");
    }
    if (!equivalent.isEmpty()) {
      sentences.add(leader().name() + " was equivalent within 5% to " + names(equivalent) + ".");
    }
    return Optional.of(sentences.toString());
  }

  private List<Rival> judged(Comparison.Verdict... verdicts) {
    return rivals.stream()
        .skip(1)
        .filter(rival -> List.of(verdicts).contains(against(rival).verdict()))
        .toList();
  }

  private String margin(Rival rival, String better) {
    Estimate ratio = against(rival).ratio();
    Estimate.Interval range = ratio.interval().orElseThrow();
    return "%s %s than %s (%s)"
        .formatted(
            Formats.ratio(ratio.value()),
            better,
            rival.name(),
            Formats.isTooWide(ratio.value(), range)
                ? "at least " + Formats.ratio(range.low())
                : Formats.interval(ratio, Formats::ratio));
  }

  private static String names(List<Rival> rivals) {
    return Formats.list(rivals.stream().map(Rival::name).toList());
  }
}

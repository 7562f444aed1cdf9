package dev.kvbench.report;

import dev.kvbench.result.CellResult;
import dev.kvbench.spec.Plot;
import dev.kvbench.stats.Comparison;
import dev.kvbench.stats.Estimate;
import dev.kvbench.stats.Rounds;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;

/** Rivals by their mean time, each judged against the first. */
record Standings(List<Rival> rivals) {
  record Rival(String name, Rounds time) {}

  Standings {
    rivals =
        rivals.stream()
            .sorted(Comparator.comparingDouble(rival -> rival.time().estimate().value()))
            .toList();
  }

  static Standings of(List<CellResult> compared, Function<CellResult, String> name) {
    return of(compared, name, Plot.parse("time"));
  }

  /** The same by another figure, among the cells that have it. */
  static Standings of(List<CellResult> compared, Function<CellResult, String> name, Plot plot) {
    return new Standings(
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

  Rival leader() {
    return rivals.get(0);
  }

  /** A rival's time over the leader's. */
  Comparison against(Rounds time) {
    return time.over(leader().time());
  }

  /** The leader's margin over those it beat, and the rivals it did not. Empty without a rival. */
  Optional<String> inWords(String better) {
    if (rivals.size() < 2) {
      return Optional.empty();
    }
    List<Rival> beaten = judged(Comparison.Verdict.SLOWER);
    List<Rival> equivalent = judged(Comparison.Verdict.EQUIVALENT);
    // A rival can be ahead in the rounds they share only if the run was stopped between them.
    List<Rival> undecided = judged(Comparison.Verdict.INCONCLUSIVE, Comparison.Verdict.FASTER);
    StringJoiner sentences = new StringJoiner(" ");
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
    if (!undecided.isEmpty()) {
      sentences.add(leader().name() + " against " + names(undecided) + " was inconclusive.");
    }
    return Optional.of(sentences.toString());
  }

  private List<Rival> judged(Comparison.Verdict... verdicts) {
    return rivals.stream()
        .skip(1)
        .filter(rival -> List.of(verdicts).contains(against(rival.time()).verdict()))
        .toList();
  }

  private String margin(Rival rival, String better) {
    Estimate ratio = against(rival.time()).ratio();
    return "%s %s than %s (%s)"
        .formatted(
            Formats.ratio(ratio.value()),
            better,
            rival.name(),
            Formats.interval(ratio, Formats::ratio));
  }

  private static String names(List<Rival> rivals) {
    return Formats.list(rivals.stream().map(Rival::name).toList());
  }
}

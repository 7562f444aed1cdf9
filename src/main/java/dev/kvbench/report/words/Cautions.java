package dev.kvbench.report.words;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.kvbench.model.Capability;
import dev.kvbench.model.Durability;
import dev.kvbench.question.level.ServiceVerdicts;
import dev.kvbench.question.recovery.Kills;
import dev.kvbench.question.recovery.RecoveryAnswer;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Conditions;
import dev.kvbench.result.Results;
import dev.kvbench.stats.Verdict;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What changes the meaning of a claim about a store, and so must stand beside it.
 *
 * @param choosing whether the claim recommends a store, and does not only compare one figure
 */
public record Cautions(Results results, RecoveryAnswer recovery, boolean choosing) {
  public static Cautions of(Results results) {
    return new Cautions(results, RecoveryAnswer.of(results, results.started()), false);
  }

  public Cautions forChoosing() {
    return new Cautions(results, recovery, true);
  }

  /** For stores that a sentence calls best, each under the name that it has there. */
  public String onLeaders(Standings standings, List<Map.Entry<String, Rival>> leaders) {
    List<Map.Entry<String, Rival>> families =
        Lists.transform(leaders, one -> Map.entry(one.getValue().store().family(), one.getValue()));
    String onAnyFigure =
        Words.sentences(
            Stream.of(
                note(
                    families,
                    "%s cannot scan in key order.",
                    result -> choosing && !results.storeOf(result).has(Capability.ORDERED)),
                note(
                    families,
                    "Not on Maven, and reached through a bridge: %s.",
                    result -> results.storeOf(result).bridged()),
                note(families, "See the run's caveat on %s.", this::hasAWarning)));
    FairnessNotes fairness = new FairnessNotes(results);
    return !PlotNames.isSpeed(standings.metric())
        ? onAnyFigure
        : Words.sentences(
            Stream.of(
                // Among the settings of one store, some may be turning syncs on.
                note(
                    leaders,
                    "A power cut can corrupt %s at the durability measured.",
                    result -> standings.comparesStores() && fairness.isAtRisk(result)),
                note(leaders, FairnessNotes.LOSES_COMMITS, fairness::losesCommits),
                note(
                    leaders,
                    "%s lost acknowledged writes when killed.",
                    result ->
                        result.cell().workload().writes()
                            && result.conditions() != null
                            && recovery.harmed(
                                result.store(), requireNonNull(result.conditions()).durability())),
                note(
                    leaders,
                    "%s lost data in these kills, and so had less to recover.",
                    result -> Kills.writerOf(result).isPresent() && new Kills(result).harmed()),
                note(leaders, "%s did not keep up with the rate.", ServiceVerdicts::fellBehind),
                note(
                    leaders,
                    "The warm-up of %s did not always steady.",
                    result -> result.unsteadyRounds() > 0),
                onAnyFigure));
  }

  /** For the stores that met their service levels. */
  public String onPassed(Standings standings, List<CellResult> named) {
    return onLeaders(
        standings,
        standings.measured().stream()
            .filter(rival -> named.contains(rival.cells().get(0)))
            .filter(rival -> ServiceVerdicts.of(rival.cells().get(0)) == Verdict.PASSED)
            .map(rival -> Map.entry(rival.name(), rival))
            .toList());
  }

  /** For the store that a sentence says was beaten. */
  String onRunnerUp(String name, Rival rival, Rival leader) {
    return Words.sentences(
        Stream.of(
            writesAt(rival).compareTo(writesAt(leader)) > 0
                ? "%s wrote at a stronger durability, %s.".formatted(name, writesAt(rival))
                : "",
            note(
                List.of(Map.entry(name, rival)),
                "The time of %s includes a bridge.",
                result -> rival.store().bridged())));
  }

  private static Durability writesAt(Rival rival) {
    return rival.cells().stream()
        .filter(result -> result.cell().workload().writes())
        .flatMap(result -> Stream.ofNullable(result.conditions()))
        .map(Conditions::durability)
        .findFirst()
        .orElse(Durability.NONE);
  }

  private boolean hasAWarning(CellResult result) {
    return results.run().warnings().stream()
        .anyMatch(warning -> warning.stores().contains(result.store()));
  }

  private static String note(
      List<Map.Entry<String, Rival>> named, String text, Predicate<CellResult> applies) {
    List<String> names =
        named.stream()
            .filter(one -> one.getValue().cells().stream().anyMatch(applies))
            .map(Map.Entry::getKey)
            .distinct()
            .toList();
    return names.isEmpty() ? "" : text.formatted(Words.list(names));
  }
}

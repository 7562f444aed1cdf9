package dev.kvbench.report;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.kvbench.model.Capability;
import dev.kvbench.model.Durability;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Conditions;
import dev.kvbench.result.Results;
import dev.kvbench.result.ServiceVerdict;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What changes the meaning of a claim about a store, and so must stand beside it.
 *
 * @param choosing whether the claim recommends a store, and does not only compare one figure
 */
record Cautions(Results results, RecoverySummary recovery, boolean choosing) {
  static Cautions of(Results results) {
    return new Cautions(results, RecoverySummary.of(results, results.started()), false);
  }

  Cautions forChoosing() {
    return new Cautions(results, recovery, true);
  }

  /** For stores that a sentence calls best, each under the name that it has there. */
  String onLeaders(Standings standings, List<Map.Entry<String, Rival>> leaders) {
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
                note(families, "See the run's caveat on %s.", this::isNamedInAWarning)));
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
                    result ->
                        RecoverySummary.killOf(result).isPresent()
                            && RecoverySummary.harmTo(result).isPresent()),
                note(leaders, "%s did not keep up with the rate.", TrafficNotes::fellBehind),
                note(
                    leaders,
                    "The warm-up of %s did not always steady.",
                    result -> result.unsteadyRounds() > 0),
                onAnyFigure));
  }

  /** For the stores that met their service levels. */
  String onPassed(Scenario scenario, List<CellResult> named) {
    Standings standings = scenario.standings(StudyPart.TIME);
    return onLeaders(
        standings,
        standings.measured().stream()
            .filter(rival -> named.contains(rival.cells().get(0)))
            .filter(rival -> ServiceVerdict.of(rival.cells().get(0)) == ServiceVerdict.PASSED)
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

  private boolean isNamedInAWarning(CellResult result) {
    Pattern name =
        Pattern.compile(
            "\\b"
                + Pattern.quote(results.storeOf(result).family().replaceFirst(" \\(.*", ""))
                + "\\b");
    return results.run().warnings().stream().anyMatch(name.asPredicate());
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

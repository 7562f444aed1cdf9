package dev.kvbench.report.words;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.kvbench.diagnosis.Shortfall;
import dev.kvbench.model.Capability;
import dev.kvbench.model.Caveat;
import dev.kvbench.model.Durability;
import dev.kvbench.model.Offer;
import dev.kvbench.model.Requirement;
import dev.kvbench.model.Trait;
import dev.kvbench.question.level.ServiceVerdicts;
import dev.kvbench.question.recovery.Kills;
import dev.kvbench.question.recovery.PowerCuts;
import dev.kvbench.question.recovery.RecoveryAnswer;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Conditions;
import dev.kvbench.result.Results;
import dev.kvbench.result.Warning;
import dev.kvbench.spec.Metric;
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
                choosing ? regrets(standings, families) : "",
                note(
                    families,
                    "Steady writes make the files of %s grow to many times their data.",
                    result ->
                        (choosing || standings.metric() == Metric.DISK)
                            && results.storeOf(result).has(Trait.GROWS_UNDER_WRITES)),
                note(
                    families,
                    "Maven has no library of %s; kvbench uses a bridge of its own.",
                    result -> results.storeOf(result).bridged()),
                warningsOn(families)));
    FairnessNotes fairness = new FairnessNotes(results);
    return !PlotNames.isSpeed(standings.metric())
        ? onAnyFigure
        : Words.sentences(
            Stream.of(
                // Among the settings of one store, some may be turning syncs on.
                note(
                    leaders,
                    "A power cut can corrupt %s as set up here.",
                    result ->
                        standings.comparesStores()
                            && (fairness.isAtRisk(result)
                                || failedPowerCuts(result, Durability.PROCESS))),
                note(
                    leaders,
                    "%s lost synced commits in this run's power cuts.",
                    result -> failedPowerCuts(result, Durability.COMMIT)),
                note(
                    leaders,
                    FairnessNotes.LOSES_COMMITS,
                    result ->
                        fairness.losesCommits(result)
                            || (choosing
                                && results.storeOf(result).caveats().values().stream()
                                    .anyMatch(all -> all.contains(Caveat.LOSES_COMMITS)))),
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
                        result.cell().crash().isPresent()
                            && !result.cell().cutsPower()
                            && new Kills(result).harmed()),
                note(leaders, "%s did not keep up with the rate.", ServiceVerdicts::fellBehind),
                note(
                    leaders,
                    "The speed of %s was still changing when some rounds began.",
                    result -> result.unsteadyRounds() > 0),
                note(
                    leaders,
                    "A longer run may slow %s down; raise --seconds to see.",
                    result ->
                        choosing
                            && !Shortfall.NO_STEADY_STATE
                                .among(results, List.of(result))
                                .isEmpty()),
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
                ? "%s did more to keep its writes: it ran with %s, and %s with %s."
                    .formatted(
                        results.shorten(name, rival.store()),
                        writesAt(rival).inWords(),
                        leader.store().family(),
                        writesAt(leader).inWords())
                : "",
            note(
                List.of(Map.entry(name, rival)),
                "The time of %s includes a bridge.",
                result -> rival.store().bridged())));
  }

  private boolean failedPowerCuts(CellResult result, Durability level) {
    Conditions given = result.conditions();
    return result.cell().workload().writes()
        && given != null
        && given.durability() == level
        && recovery.cutsOf(result.store(), level).anyMatch(PowerCuts::failed);
  }

  private static Durability writesAt(Rival rival) {
    return rival.cells().stream()
        .filter(result -> result.cell().workload().writes())
        .flatMap(result -> Stream.ofNullable(result.conditions()))
        .map(Conditions::durability)
        .findFirst()
        .orElse(Durability.NONE);
  }

  /** What would make a reader regret the choice, whatever the figures. */
  private String regrets(Standings standings, List<Map.Entry<String, Rival>> families) {
    if (!standings.comparesStores()) {
      return "";
    }
    Predicate<Rival> ordered = rival -> rival.store().has(Capability.ORDERED);
    String instead =
        standings.measured().stream()
            .filter(ordered)
            .filter(rival -> rival.cells().stream().allMatch(Cautions::metItsLevels))
            .findFirst()
            .filter(any -> families.stream().map(Map.Entry::getValue).noneMatch(ordered))
            .map(
                rival -> "; " + rival.store().family().replace("%", "%%") + " is the next that can")
            .orElse("");
    return Words.sentences(
        Stream.concat(
            Stream.of(
                note(
                    families,
                    "%s cannot scan in key order" + instead + ".",
                    result -> !results.storeOf(result).has(Capability.ORDERED))),
            families.stream()
                .flatMap(
                    one ->
                        Stream.ofNullable(one.getValue().store().offers().get(Offer.STATUS))
                            .filter(
                                status ->
                                    Requirement.MAINTAINED
                                        .whyNot(one.getValue().store())
                                        .isPresent())
                            .map(
                                status ->
                                    "Upkeep of %s: %s."
                                        .formatted(one.getKey(), Words.uncapitalised(status))))
                .distinct()));
  }

  private static boolean metItsLevels(CellResult result) {
    return !result.cell().workload().procedure().judgesLevels()
        || ServiceVerdicts.of(result) == Verdict.PASSED;
  }

  /** A recommendation has the warnings in full, and a chart only points to them. */
  private String warningsOn(List<Map.Entry<String, Rival>> families) {
    List<Warning> warnings =
        results.run().warnings().stream()
            .filter(
                warning ->
                    families.stream()
                        .anyMatch(one -> warning.stores().contains(one.getValue().id())))
            .toList();
    return choosing
        ? Words.sentences(warnings.stream().map(Warning::text))
        : note(
            families,
            "See the run's caveat on %s.",
            result ->
                warnings.stream().anyMatch(warning -> warning.stores().contains(result.store())));
  }

  private String note(
      List<Map.Entry<String, Rival>> named, String text, Predicate<CellResult> applies) {
    List<String> names =
        named.stream()
            .filter(one -> one.getValue().cells().stream().anyMatch(applies))
            .map(one -> results.shorten(one.getKey(), one.getValue().store()))
            .distinct()
            .toList();
    return names.isEmpty() ? "" : text.formatted(Words.list(names));
  }
}

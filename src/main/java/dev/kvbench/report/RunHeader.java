package dev.kvbench.report;

import static java.util.stream.Collectors.joining;

import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.result.RunFacts;
import dev.kvbench.result.StudyFacts;
import dev.kvbench.text.Counts;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What stands on every page of a run's report: what ran where, and what limits its figures. */
record RunHeader(Results results) {
  String subtitle() {
    RunFacts run = results.run();
    IntStream rounds =
        results.stoppedOnSamples()
            ? results.cells().stream()
                .filter(CellResult::ok)
                .mapToInt(result -> result.samples().size())
            : IntStream.of(Results.roundsByCell(results.runs(), results.cells().size()));
    int fewest = rounds.min().orElse(run.rounds());
    Stream<String> what =
        Stream.of(
            (results.ranks() ? "Benchmark of " : "Smoketest of ")
                + run.startedAt().replaceFirst("T.*", ""),
            Counts.of(results.stores().size(), "store")
                + ", "
                + (fewest == run.rounds() ? "" : fewest + " to ")
                + Counts.of(run.rounds(), "round"));
    return Stream.concat(what, new Machines(results).inBrief(capOfAll()).stream())
        .collect(joining(" · "));
  }

  /** What is too important to be folded away with the warnings. May be empty. */
  String notice() {
    return Words.sentences(
        Stream.of(
            results.ranks() ? "" : "This is a smoketest: its times are noise, and rank nothing.",
            results.complete() ? "" : "This run was stopped early.",
            results.hasFaults() ? "Some cells failed; Method lists the causes." : ""));
  }

  List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    if (!results.ranks()) {
      warnings.add(
          "This is a smoketest: one short pass per cell, with no warm-up. It shows that the stores work, not how fast"
              + " they are. Do not choose a store by these times; run ./run-bench.sh benchmark.");
    } else if (results.run().rounds() == 1) {
      warnings.add("One round gives no interval, so any difference here may be noise.");
    }
    if (!results.complete()) {
      warnings.add(
          "This run was stopped early: some cells are missing or have fewer rounds. Its command with --resume finishes it.");
    }
    if (results.hasFaults()) {
      warnings.add(
          "Some cells failed. They have no figures, and are listed with their causes. The same command with --resume retries them.");
    }
    if (results.cells().stream().anyMatch(result -> !result.retried().isEmpty())) {
      warnings.add(
          "Some rounds failed and were measured again. Their first causes are listed with the failures.");
    }
    warnings.addAll(new Machines(results).warnings());
    warnings.addAll(results.run().warnings());
    warnings.addAll(new Noise(results).warnings());
    return warnings;
  }

  private String capOfAll() {
    List<Long> caps = results.studies().stream().map(StudyFacts::memoryCap).distinct().toList();
    return caps.size() == 1 && caps.get(0) > 0 && results.cells().stream().anyMatch(CellResult::ok)
        ? ", capped at " + Formats.bytes((double) caps.get(0))
        : "";
  }
}

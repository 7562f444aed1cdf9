package dev.kvbench.report.pages;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.kvbench.report.words.Formats;
import dev.kvbench.report.words.Words;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.result.RunFacts;
import dev.kvbench.result.StudyFacts;
import dev.kvbench.text.Counts;
import dev.kvbench.text.StartCommand;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What stands on every page of a run's report: what ran where, and what limits its figures. */
public record RunHeader(Results results) {
  public String subtitle() {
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
            (results.isBenchmark() ? "Benchmark of " : "Smoketest of ")
                + run.startedAt().replaceFirst("T.*", ""),
            stores()
                + ", "
                + (fewest == run.rounds() ? "" : fewest + " to ")
                + Counts.of(run.rounds(), "round"));
    return Stream.concat(what, new Machines(results).inBrief(capOfAll()).stream())
        .collect(joining(" · "));
  }

  /** What is too important to be folded away with the warnings. May be empty. */
  public String notice() {
    return Words.sentences(
        Stream.of(
            results.isBenchmark()
                ? ""
                : "This is a smoketest: its times are noise, and rank nothing.",
            results.complete() ? "" : "This run was stopped early.",
            results.hasFaults() ? "Some measurements failed; Method lists the causes." : ""));
  }

  public List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    if (!results.isBenchmark()) {
      warnings.add(
          "This is a smoketest: one short pass of each kind, with no warm-up. It shows that the stores work, not how fast"
              + " they are. Do not choose a store by these times; run "
              + StartCommand.with("benchmark")
              + ".");
    } else if (results.run().rounds() == 1) {
      warnings.add("One round gives no interval, so any difference here may be noise.");
    }
    if (!results.complete()) {
      warnings.add(
          "This run was stopped early: some figures are missing or have fewer rounds. Its command with --resume finishes it.");
    }
    if (results.hasFaults()) {
      warnings.add(
          "Some measurements failed. They have no figures, and are listed with their causes. The same command with --resume retries them.");
    }
    if (results.cells().stream().anyMatch(result -> !result.retried().isEmpty())) {
      warnings.add(
          "Some rounds failed and were measured again. Their first causes are listed with the failures.");
    }
    shard().ifPresent(warnings::add);
    warnings.addAll(new Machines(results).warnings());
    warnings.addAll(new PartWarnings(results).ofTheRun());
    warnings.addAll(new Noise(results).warnings());
    return warnings;
  }

  /** Empty unless this is one shard of a run. */
  public Optional<String> shard() {
    return Optional.of(results.run().shard())
        .filter(shard -> shard.count() > 1)
        .map(
            shard ->
                "This is shard %s of a run%s. The command merge joins it with the others."
                    .formatted(
                        shard,
                        results.cells().isEmpty()
                            ? ", which has fewer charts than shards, and none for this one"
                            : ""));
  }

  /** The versions of one store count as one store. */
  private String stores() {
    long others =
        results.run().versions().stream()
            .flatMap(series -> Lists.reverse(series.stores()).stream().skip(1))
            .distinct()
            .count();
    return Counts.of(results.stores().size() - others, "store")
        + (others == 0 ? "" : " and " + Counts.of(others, "more version"));
  }

  private String capOfAll() {
    List<Long> caps = results.studies().stream().map(StudyFacts::memoryCap).distinct().toList();
    return caps.size() == 1 && caps.get(0) > 0 && results.cells().stream().anyMatch(CellResult::ok)
        ? ", capped at " + Formats.bytes((double) caps.get(0))
        : "";
  }
}

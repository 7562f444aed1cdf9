package dev.kvbench.report;

import static dev.kvbench.report.Table.text;
import static java.util.stream.Collectors.joining;

import dev.kvbench.result.CellResult;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.Results;
import dev.kvbench.result.RunFacts;
import dev.kvbench.result.Sample;
import dev.kvbench.result.StudyFacts;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Slice;
import dev.kvbench.stats.Groups;
import dev.kvbench.text.Counts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a report says of the run as a whole. Every output is a view of this. */
public record Report(Results results) {
  static final String TITLE = "kvbench report";

  public String title() {
    return TITLE;
  }

  /** What ran where. */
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
            (results.ranks() ? "Benchmark of " : "Smoketest of ")
                + run.startedAt().replaceFirst("T.*", ""),
            Counts.of(results.stores().size(), "store")
                + ", "
                + (fewest == run.rounds() ? "" : fewest + " to ")
                + Counts.of(run.rounds(), "round"));
    return Stream.concat(what, machines().inBrief(capOfAll()).stream()).collect(joining(" · "));
  }

  private String capOfAll() {
    List<Long> caps = results.studies().stream().map(StudyFacts::memoryCap).distinct().toList();
    return caps.size() == 1 && caps.get(0) > 0 && results.cells().stream().anyMatch(CellResult::ok)
        ? ", capped at " + Formats.bytes((double) caps.get(0))
        : "";
  }

  public Conclusion conclusion() {
    return Conclusion.of(results);
  }

  /** Empty unless the run asks about an upgrade, tuning, capacity or a user's own workload. */
  public List<String> answers() {
    List<Section> sections = sections();
    List<String> ofCapacity =
        sections.stream()
            .flatMap(
                section ->
                    section.conclusion().answers().stream()
                        .map(
                            answer ->
                                (sections.size() == 1 ? "" : section.study().name() + ": ")
                                    + answer))
            .toList();
    List<String> all = Stream.concat(conclusion().answers().stream(), ofCapacity.stream()).toList();
    return all.isEmpty() ? Answers.of(results, sections) : all;
  }

  /** What a reader must know before any figure. */
  public List<String> warnings() {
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
    warnings.addAll(machines().warnings());
    warnings.addAll(results.run().warnings());
    warnings.addAll(noise().warnings());
    return warnings;
  }

  /** How to read the studies' times. */
  public String legend() {
    return "Times are per entry unless marked; lower is better, except for throughput. A write's time includes settling, and so does the throughput of traffic that writes."
        + (results.run().rounds() > 1
            ? " A percentage after a figure is its 95% interval over rounds. Ratios are paired by round, so theirs can be far narrower."
            : "")
        + (results.cells().stream().anyMatch(result -> result.has(Slice.WHOLE, Metric.SAMPLES))
            ? " A percentile with fewer than ten calls above it is withheld."
            : "")
        + floor()
        + new Bridges(results).legend();
  }

  private String floor() {
    String floor = TimingNotes.floorOf(results.run());
    return floor.isEmpty()
        ? ""
        : " Bulk times include the harness's floor. For each entry of 32 + 100 B, on a store that does nothing, it was: "
            + floor
            + ".";
  }

  public Ranking ranking() {
    return new Ranking(results, Scoreboards.of(results, sections()));
  }

  public List<Section> sections() {
    return Groups.of(results.started(), result -> result.cell().study()).stream()
        .map(cells -> new Section(results, results.study(cells.get(0).cell().study()), cells))
        .toList();
  }

  public Noise noise() {
    return new Noise(results);
  }

  public ProfileLinks profiles() {
    return new ProfileLinks(results);
  }

  public StoreTables stores() {
    return new StoreTables(results);
  }

  /** The cells that failed or timed out, and the rounds that did before a retry. */
  public Optional<Table> faults() {
    List<List<String>> rows = new ArrayList<>();
    for (CellResult result : results.cells()) {
      long good = result.samples().size() - 1L;
      result
          .problem()
          .filter(Outcome.Unmeasured::fault)
          .ifPresent(
              fault ->
                  rows.add(
                      faultRow(
                          result.cell(),
                          fault.status()
                              + (good == 0 ? "" : " after " + Counts.of(good, "good round")),
                          fault)));
      for (Sample earlier : result.retried()) {
        if (earlier.outcome() instanceof Outcome.Unmeasured fault) {
          rows.add(
              faultRow(
                  result.cell(),
                  fault.status() + " in round " + earlier.round() + ", then retried",
                  fault));
        }
      }
    }
    return rows.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Table(
                List.of(
                    text("Store"), text("Operation"), text("Data"), text("Status"), text("Cause")),
                rows));
  }

  public Machines machines() {
    return new Machines(results);
  }

  private List<String> faultRow(Cell cell, String status, Outcome.Unmeasured fault) {
    return List.of(
        results.store(cell.store()).label(),
        cell.operation().toString(),
        cell.conditionsText(),
        status,
        fault.cause());
  }
}

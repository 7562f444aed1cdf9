package dev.kvbench.report;

import static dev.kvbench.report.Table.text;

import dev.kvbench.model.Cell;
import dev.kvbench.model.Counts;
import dev.kvbench.model.Environment;
import dev.kvbench.model.Groups;
import dev.kvbench.model.Iterations;
import dev.kvbench.model.Metric;
import dev.kvbench.model.Outcome;
import dev.kvbench.model.RunFacts;
import dev.kvbench.model.Slice;
import dev.kvbench.model.StudyFacts;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What a report says of the run as a whole. Every output is a view of this. */
public record Report(Results results) {
  static final String TITLE = "kvbench report";

  public String title() {
    return TITLE;
  }

  /** What ran where. */
  public String subtitle() {
    RunFacts run = results.run();
    Environment machine = results.environment();
    return String.join(
        " · ",
        (results.ranks() ? "Benchmark of " : "Smoketest of ")
            + run.startedAt().replaceFirst("T.*", ""),
        Counts.of(results.stores().size(), "store") + ", " + Counts.of(run.rounds(), "round"),
        machine.cpu()
            + ", "
            + Counts.of(machine.cores(), "core")
            + ", "
            + Formats.bytes((double) machine.memoryBytes())
            + capOfAll(),
        machine.os() + ", " + machine.fileSystem(),
        "Java " + machine.javaVersion());
  }

  private String capOfAll() {
    List<Long> caps = results.studies().stream().map(StudyFacts::memoryCap).distinct().toList();
    return caps.size() == 1 && caps.get(0) > 0 && results.cells().stream().anyMatch(CellResult::ok)
        ? ", capped at " + Formats.bytes((double) caps.get(0))
        : "";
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
      warnings.add("Some cells failed. They have no figures, and are listed with their causes.");
    }
    warnings.addAll(results.run().warnings());
    warnings.addAll(noise().warnings());
    return warnings;
  }

  /** How to read the studies' times. */
  public String legend() {
    return "Times are per entry unless marked; lower is better, except for throughput. A write's time includes settling."
        + (results.run().rounds() > 1
            ? " A percentage after a figure is its 95% interval over rounds."
            : "")
        + (results.cells().stream().anyMatch(result -> result.has(Slice.WHOLE, Metric.SAMPLES))
            ? " A percentile with fewer than ten calls above it is withheld."
            : "");
  }

  public String scoreboardLegend() {
    return "Each cell is a ratio to the lowest in its column: a time, or size on disk."
        + (results.ranks()
            ? " Against the lowest time, ≈ is equivalent within 5% and ? is inconclusive."
            : "")
        + elsewhere();
  }

  /** Traffic has data of its own, so its columns would be easy to overlook. */
  private String elsewhere() {
    List<Scoreboard> boards = scoreboards();
    List<String> withTail =
        boards.stream()
            .filter(board -> board.has(Scoreboard.Weight.P99))
            .map(board -> board.data().keys() + " keys with " + Formats.valueSize(board.data()))
            .toList();
    return withTail.isEmpty() || withTail.size() == boards.size()
        ? ""
        : " Traffic adds p99, and misses where it had them, for " + Formats.list(withTail) + ".";
  }

  public List<Scoreboard> scoreboards() {
    return Scoreboards.of(results, sections());
  }

  /** The weights that some board has a column for. */
  public List<Scoreboard.Weight> weights() {
    return scoreboards().stream()
        .flatMap(board -> board.columns().stream())
        .map(Scoreboard.Column::weight)
        .distinct()
        .sorted()
        .toList();
  }

  public List<Section> sections() {
    return Groups.of(results.started(), result -> result.cell().study()).stream()
        .map(cells -> new Section(results, results.study(cells.get(0).cell().study()), cells))
        .toList();
  }

  /** Whether the scoreboard can tell which stores lost no acknowledged write. */
  public boolean testsRecovery() {
    return Survival.of(results, results.started()).tested();
  }

  public Noise noise() {
    return new Noise(results);
  }

  public StoreTables stores() {
    return new StoreTables(results);
  }

  /** The cells that failed or timed out. */
  public Optional<Table> faults() {
    List<List<String>> rows = new ArrayList<>();
    for (CellResult result : results.cells()) {
      Cell cell = result.cell();
      result
          .problem()
          .filter(Outcome.Unmeasured::fault)
          .ifPresent(
              fault ->
                  rows.add(
                      List.of(
                          results.store(cell.store()).label(),
                          cell.operation().toString(),
                          cell.conditionsText(),
                          fault.status(),
                          fault.cause())));
    }
    return rows.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Table(
                List.of(
                    text("Store"), text("Operation"), text("Data"), text("Status"), text("Cause")),
                rows));
  }

  public Table machine() {
    Environment machine = results.environment();
    RunFacts run = results.run();
    Iterations iterations = run.iterations();
    return new Table(
        List.of(text("Property"), text("Value")),
        List.of(
            List.of("CPU", machine.cpu() + ", " + Counts.of(machine.cores(), "core")),
            List.of("Memory", Formats.bytes((double) machine.memoryBytes())),
            List.of("OS", machine.os() + ", " + machine.arch()),
            List.of("File system", machine.fileSystem()),
            List.of("JVM", machine.vmName() + " " + machine.vmVersion()),
            List.of(
                "Heap",
                "up to "
                    + Formats.bytes((double) machine.maxHeapBytes())
                    + "; "
                    + machine.collectors()),
            List.of(
                "JVM options",
                machine.jvmArgs().isEmpty() ? "none" : String.join(" ", machine.jvmArgs())),
            List.of("Harness", "kvbench " + run.kvbenchVersion() + ", JMH " + run.jmhVersion()),
            List.of(
                "Each round of a bulk pass",
                iterations.singleShot()
                    ? "one pass, no warm-up"
                    : "%s warm-up and %s measured iterations of at least %s ms"
                        .formatted(
                            iterations.warmup(), iterations.measured(), iterations.millis())),
            List.of("Steal time", noise().steal()),
            List.of("Started", run.startedAt()),
            List.of("Seed", String.valueOf(run.seed()))));
  }
}

package dev.kvbench.report;

import static dev.kvbench.report.Table.text;
import static java.util.stream.Collectors.joining;

import dev.kvbench.model.Cell;
import dev.kvbench.model.Conditions;
import dev.kvbench.model.Environment;
import dev.kvbench.model.Iterations;
import dev.kvbench.model.Mode;
import dev.kvbench.model.Outcome;
import dev.kvbench.model.RunFacts;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.model.StudyFacts;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a report says of the run as a whole. Every output is a view of this. */
public record Report(Results results) {
  static final String TITLE = "kvbench report";

  public record StudySection(StudyFacts study, List<Panel> panels) {}

  public String title() {
    return TITLE;
  }

  public String subtitle() {
    RunFacts run = results.run();
    Environment machine = results.environment();
    return "%s of %s; rounds: %s; %s, %s cores, %s; Java %s"
        .formatted(
            run.mode() == Mode.SMOKETEST ? "Smoketest" : "Benchmark",
            run.startedAt(),
            run.rounds(),
            machine.cpu(),
            machine.cores(),
            Formats.bytes((double) machine.memoryBytes()),
            machine.javaVersion());
  }

  /** What a reader must know before any figure. */
  public List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    if (results.run().mode() == Mode.SMOKETEST) {
      warnings.add(
          "This is a smoketest: one cold pass per cell, with no warm-up. It shows that the stores work, not how fast"
              + " they are. Do not choose a store by these times; run ./run-bench.sh benchmark.");
    } else if (results.run().rounds() == 1) {
      warnings.add("One round gives no interval, so any difference here may be noise.");
    }
    if (!results.complete()) {
      warnings.add("This run was stopped early: some cells are missing or have fewer rounds.");
    }
    if (results.hasFaults()) {
      warnings.add("Some cells failed. They have no figures, and are listed with their causes.");
    }
    warnings.addAll(results.run().warnings());
    return warnings;
  }

  /** How to read the overview tables. */
  public String legend() {
    return "Time per entry; lower is better. A write includes settling."
        + (results.run().rounds() > 1
            ? " ± is the wider side of the 95% interval over rounds."
            : "");
  }

  public List<StudySection> studies() {
    return results.studies().stream()
        .map(study -> new StudySection(study, Panel.of(results, study)))
        .toList();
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

  /** Why cells are unsupported, each reason once. */
  public List<String> unsupported() {
    return results.cells().stream()
        .flatMap(result -> result.problem().stream())
        .filter(problem -> !problem.fault())
        .map(problem -> "Unsupported: " + problem.cause() + ".")
        .distinct()
        .toList();
  }

  public Table libraries() {
    return new Table(
        List.of(text("Store"), text("Library"), text("Version"), text("Engine")),
        results.stores().stream()
            .map(
                store ->
                    List.of(store.label(), store.library(), store.libraryVersion(), engine(store)))
            .toList());
  }

  public Table settings() {
    return new Table(
        List.of(text("Store"), text("Durability"), text("Options"), text("Set-up")),
        results.stores().stream()
            .map(
                store ->
                    List.of(
                        store.label(),
                        conditions(store)
                            .map(given -> given.durability().toString())
                            .distinct()
                            .collect(joining(", ")),
                        store.options().stream()
                            .map(option -> option.name() + "=" + option.defaultValue())
                            .collect(joining(" ")),
                        String.join(" ", store.settings())))
            .toList());
  }

  public String durabilityNote() {
    return "Loads ask for durability none: the fastest, with no promise. A store that lacks that level runs at the"
        + " next stronger one; at process, a commit survives the death of the process.";
  }

  public Table machine() {
    Environment machine = results.environment();
    RunFacts run = results.run();
    Iterations iterations = run.iterations();
    return new Table(
        List.of(text("Property"), text("Value")),
        List.of(
            List.of("CPU", machine.cpu() + ", " + machine.cores() + " cores"),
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
                "Each round",
                iterations.singleShot()
                    ? "one pass, no warm-up"
                    : "%s warm-up and %s measured iterations of at least %s ms"
                        .formatted(
                            iterations.warmup(), iterations.measured(), iterations.millis())),
            List.of("Seed", String.valueOf(run.seed()))));
  }

  private String engine(StoreFacts store) {
    return conditions(store)
        .map(given -> given.engine().isEmpty() ? "on the JVM" : given.engine())
        .findFirst()
        .orElse("not seen");
  }

  private Stream<Conditions> conditions(StoreFacts store) {
    return results.cells().stream()
        .filter(result -> result.cell().store().equals(store.id()))
        .flatMap(result -> result.measured().stream())
        .map(Outcome.Measured::conditions);
  }
}

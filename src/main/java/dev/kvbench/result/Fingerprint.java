package dev.kvbench.result;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Maps;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Effort;
import dev.kvbench.spec.Question;
import dev.kvbench.spec.Traffic;
import dev.kvbench.stats.Groups;
import dev.kvbench.text.Counts;
import dev.kvbench.text.OptionsText;
import dev.kvbench.text.Sizes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Everything that makes the figures of two runs differ, apart from their cells. Resuming, merging
 * and comparing all ask it. A trait that only one of two runs has is no difference.
 */
public final class Fingerprint {
  /** The memory that one machine reports varies a little from boot to boot. */
  private static final double MEMORY_TOLERANCE = 0.02;

  /** Where a trait must be the same. */
  public enum Scope {
    /** In all that one report shows. */
    REPORT,
    /** In all rounds of one cell. */
    CELL,
    /** Before and after a run is resumed. */
    RUN,
    /** The same, unless the run is extended. */
    EFFORT
  }

  /** A trait, and its values in two runs. */
  public record Mismatch(String trait, String one, String other) {
    /** Its name in a sentence. */
    public String subject() {
      return (trait.startsWith("--") ? "" : "the ") + trait;
    }
  }

  /** {@code bytes} is 0 unless it is an amount of memory. */
  private record Trait(Scope scope, String value, long bytes) {
    /** Exact enough to tell two that differ apart. */
    String exactly() {
      return bytes == 0 ? value : Sizes.format(bytes);
    }

    boolean matches(Trait other) {
      return bytes == 0
          ? value.equals(other.value)
          : Math.abs(bytes - other.bytes) <= MEMORY_TOLERANCE * bytes;
    }
  }

  private final Map<String, Trait> traits = new LinkedHashMap<>();

  /** Of a merged run, that of its first part. */
  public static Fingerprint of(Results results) {
    return new Fingerprint(results, results.runs().get(0));
  }

  public Fingerprint(Results results, RunPart part) {
    addMachine(part.environment());
    addRun(part.run());
    results
        .run()
        .inputs()
        .forEach((file, digest) -> add(Scope.REPORT, "content of " + file, digest));
    results.stores().forEach(store -> addStore(store, results.enginesOf(store.id())));
    results.studies().forEach(this::addStudy);
    add(
        Scope.RUN,
        "list of studies",
        results.studies().stream().map(StudyFacts::name).sorted().toList());
    add(
        Scope.RUN,
        "list of stores",
        results.stores().stream().map(StoreFacts::id).sorted().toList());
    List<Cell> cells = results.cells().stream().map(CellResult::cell).toList();
    if (cells.stream()
        .flatMap(cell -> cell.traffic().stream())
        .anyMatch(Traffic::pacesSeveralThreads)) {
      add(Scope.CELL, "pacing of threads", part.run().staggered() ? "staggered" : "simultaneous");
    }
    for (List<Cell> timed :
        Groups.of(
            cells.stream().filter(cell -> cell.workload().timeLimit() > 0).toList(), Cell::study)) {
      add(
          Scope.RUN,
          "time limit of " + timed.get(0).study(),
          timed.stream()
              .map(cell -> Counts.plain(cell.workload().timeLimit()) + " s")
              .distinct()
              .collect(joining(", ")));
    }
  }

  public List<Mismatch> against(Fingerprint other, Scope... scopes) {
    List<Mismatch> found = new ArrayList<>();
    traits.forEach(
        (name, own) -> {
          Trait theirs = other.traits.getOrDefault(name, own);
          if (List.of(scopes).contains(own.scope) && !own.matches(theirs)) {
            found.add(new Mismatch(name, own.exactly(), theirs.exactly()));
          }
        });
    return found;
  }

  /** The value of each trait, by its name. */
  public Map<String, String> values() {
    return Maps.transformValues(traits, Trait::value);
  }

  private void addMachine(Environment machine) {
    add(Scope.CELL, "CPU", machine.cpuName());
    machine.cpuGeneration().ifPresent(known -> add(Scope.CELL, "CPU generation", known));
    add(Scope.CELL, "core count", machine.cores());
    addMemory("memory", machine.memoryBytes());
    add(Scope.CELL, "OS", machine.os() + ", " + machine.arch());
    add(Scope.CELL, "file system", machine.fileSystem());
    add(Scope.CELL, "JVM", machine.vmName() + " " + machine.vmVersion());
    addMemory("heap", machine.maxHeapBytes());
    add(Scope.CELL, "garbage collector", machine.collectors());
    add(Scope.CELL, "list of JVM options", machine.tuning());
  }

  private void addRun(RunFacts run) {
    add(Scope.REPORT, "mode", run.mode());
    // Many builds share a snapshot's number, so it says nothing.
    if (!run.kvbenchVersion().endsWith("-SNAPSHOT")) {
      add(Scope.REPORT, "version of kvbench", run.kvbenchVersion());
    }
    add(Scope.REPORT, "version of JMH", run.jmhVersion());
    add(Scope.REPORT, "length of a bulk round", run.iterations());
    add(
        Scope.REPORT,
        "--baseline",
        run.question() instanceof Question.Gate gate
            ? gate.baseline() + (gate.enforced() ? " with --fail-above " + gate.threshold() : "")
            : "not given");
    add(
        Scope.REPORT,
        "tuning",
        run.question() instanceof Question.Tune tune
            ? OptionsText.of(tune.search().winner())
            : "none");
    add(Scope.EFFORT, "--budget", run.effort().budget().map(Object::toString).orElse("not given"));
    add(
        Scope.EFFORT,
        "--precision",
        run.effort() instanceof Effort.Precision ? run.effort() : "not given");
    add(Scope.EFFORT, "--rounds", run.rounds());
    add(Scope.RUN, "--shard", run.shard());
    add(Scope.RUN, "--seed", run.seed());
  }

  /** What only describes a store is left out, so that it can be reworded. */
  private void addStore(StoreFacts store, Set<String> engines) {
    String of = " of " + store.id();
    add(Scope.REPORT, "library" + of, store.library() + ":" + store.libraryVersion());
    add(Scope.REPORT, "revision of the adapter" + of, store.revision());
    add(Scope.REPORT, "list of JVM flags" + of, store.jvmFlags());
    add(Scope.REPORT, "list of durabilities" + of, store.durabilities().keySet());
    add(Scope.REPORT, "variation" + of, store.variant().isEmpty() ? "none" : store.variant());
    store
        .options()
        .forEach(
            option -> add(Scope.REPORT, "default " + option.name() + of, option.defaultValue()));
    if (!engines.isEmpty()) {
      add(Scope.REPORT, "engine" + of, String.join(", ", engines));
    }
  }

  private void addStudy(StudyFacts study) {
    add(
        Scope.REPORT,
        "memory cap of " + study.name(),
        study.memoryCap() == 0 ? "none" : Sizes.format(study.memoryCap()));
    add(Scope.REPORT, "sizeOnly of " + study.name(), study.sizeOnly());
  }

  private void addMemory(String name, long bytes) {
    traits.put(name, new Trait(Scope.CELL, Sizes.rounded(bytes), bytes));
  }

  private void add(Scope scope, String name, Object value) {
    traits.put(name, new Trait(scope, value.toString(), 0));
  }
}

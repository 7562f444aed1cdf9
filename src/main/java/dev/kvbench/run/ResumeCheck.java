package dev.kvbench.run;

import com.google.common.collect.Sets;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Environment;
import dev.kvbench.result.Results;
import dev.kvbench.result.StudyFacts;
import dev.kvbench.spec.Baseline;
import dev.kvbench.spec.Cell;
import dev.kvbench.text.Counts;
import dev.kvbench.text.Sizes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Refuses to add to a saved run figures that could not be compared with its own. */
final class ResumeCheck {
  /** The memory that one machine reports varies a little from boot to boot. */
  private static final double MEMORY_TOLERANCE = 0.02;

  private final Results saved;
  private final Results planned;
  private final List<String> found = new ArrayList<>();

  private ResumeCheck(Results saved, Results planned) {
    this.saved = saved;
    this.planned = planned;
  }

  static void refuseAny(Results saved, Results planned, Path out) {
    ResumeCheck differences = new ResumeCheck(saved, planned);
    String problem = "cannot resume " + out + ": ";
    if (!saved.parts().isEmpty()) {
      throw new BadInputException(
          problem + "it was merged; resume the part that was stopped, and merge again");
    }
    differences.compareSoftware();
    differences.compareMachines();
    if (!differences.found.isEmpty()) {
      throw new BadInputException(
          problem
              + differences
              + "; resume it where and as it ran, or start a new run with another --out");
    }
    differences.compareWork();
    if (!differences.found.isEmpty()) {
      throw new BadInputException(
          problem
              + differences
              + "; start a new run with another --out, or repeat its flags: "
              + saved.run().command());
    }
  }

  @Override
  public String toString() {
    return String.join("; ", found);
  }

  private void compareSoftware() {
    compare("kvbench", results -> results.run().kvbenchVersion());
    compare("JMH", results -> results.run().jmhVersion());
    saved
        .run()
        .inputsThatDifferFrom(planned.run())
        .forEach(file -> found.add("the content of " + file + " has changed"));
    if (saved.isPacedUnlike(planned)) {
      found.add("the release that began it did not stagger its threads");
    }
    for (StoreFacts was : saved.stores()) {
      if (planned.stores().stream().anyMatch(now -> now.id().equals(was.id()))) {
        StoreFacts now = planned.store(was.id());
        if (!was.libraryVersion().equals(now.libraryVersion())) {
          differ(was.library(), was.libraryVersion(), now.libraryVersion());
        } else if (!was.isSetUpLike(now)) {
          found.add("the adapter of " + was.id() + " has changed");
        }
      }
    }
  }

  private void compareMachines() {
    boolean knowsGenerations =
        Stream.of(saved, planned).allMatch(run -> run.environment().cpuGeneration().isPresent());
    compare(
        "the CPU", run -> knowsGenerations ? run.environment().cpu() : run.environment().cpuName());
    compare("the core count", results -> results.environment().cores());
    compareMemory("the memory", Environment::memoryBytes);
    compare("the OS", results -> results.environment().os() + " " + results.environment().arch());
    compare("the file system", results -> results.environment().fileSystem());
    compare(
        "the JVM",
        results -> results.environment().vmName() + " " + results.environment().vmVersion());
    compareMemory("the heap", Environment::maxHeapBytes);
    compare("the list of JVM options", results -> results.environment().tuning());
  }

  private void compareWork() {
    compare("--mode", results -> results.run().mode());
    compare("--budget", results -> Objects.toString(results.run().budget(), "not given"));
    compare("--baseline", results -> Baseline.flagsOf(results.run().baseline()));
    compare("--precision", results -> Objects.toString(results.run().precision(), "not given"));
    compare("--rounds", results -> results.run().rounds());
    compare("--shard", results -> results.run().shard());
    compare("--seed", results -> results.run().seed());
    compare(
        "the list of studies",
        results -> results.studies().stream().map(StudyFacts::name).sorted().toList());
    compare(
        "the list of stores",
        results -> results.stores().stream().map(StoreFacts::id).sorted().toList());
    if (found.isEmpty()) {
      for (StudyFacts study : saved.studies()) {
        compare("the memory cap of " + study.name(), results -> capOf(results.study(study.name())));
        compare("sizeOnly in " + study.name(), results -> results.study(study.name()).sizeOnly());
      }
      compare("the length of a bulk round", results -> results.run().iterations());
      compareCells();
    }
  }

  private void compareCells() {
    Map<Cell, CellResult> was = byCell(saved);
    Map<Cell, CellResult> now = byCell(planned);
    Optional<Cell> gone = Sets.difference(was.keySet(), now.keySet()).stream().findFirst();
    Optional<Cell> added = Sets.difference(now.keySet(), was.keySet()).stream().findFirst();
    gone.ifPresent(cell -> found.add("it has a cell that this command lacks: " + inWords(cell)));
    added.ifPresent(cell -> found.add("this command has a cell that it lacks: " + inWords(cell)));
    // A memory cap that was available to the saved run may not be available now.
    saved.cells().stream()
        .filter(
            result -> result.problem().isEmpty() && result.samples().size() < saved.run().rounds())
        .flatMap(result -> Stream.ofNullable(now.get(result.cell())))
        .flatMap(result -> result.problem().stream())
        .findFirst()
        .ifPresent(problem -> found.add("some of its cells can no longer run: " + problem.cause()));
  }

  private void compare(String what, Function<Results, Object> part) {
    if (!part.apply(saved).equals(part.apply(planned))) {
      differ(what, part.apply(saved), part.apply(planned));
    }
  }

  private void compareMemory(String what, ToLongFunction<Environment> bytes) {
    long was = bytes.applyAsLong(saved.environment());
    long now = bytes.applyAsLong(planned.environment());
    if (Math.abs(was - now) > MEMORY_TOLERANCE * was) {
      differ(what, Sizes.format(was), Sizes.format(now));
    }
  }

  private void differ(String what, Object was, Object now) {
    found.add("%s was %s and is now %s".formatted(what, was, now));
  }

  private static String capOf(StudyFacts study) {
    return study.memoryCap() == 0 ? "none" : Sizes.format(study.memoryCap());
  }

  private static String inWords(Cell cell) {
    return cell
        + cell.workload()
            .<String>match(
                pass -> "",
                traffic -> " for " + Counts.plain(traffic.seconds()) + " s",
                replay -> " of digest " + replay.trace().digest(),
                recovery -> " for " + Counts.plain(recovery.seconds()) + " s");
  }

  private static Map<Cell, CellResult> byCell(Results results) {
    Map<Cell, CellResult> cells = new LinkedHashMap<>();
    results.cells().forEach(result -> cells.put(result.cell(), result));
    return cells;
  }
}

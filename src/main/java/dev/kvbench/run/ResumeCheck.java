package dev.kvbench.run;

import com.google.common.collect.Sets;
import dev.kvbench.model.BadInputException;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Fingerprint;
import dev.kvbench.result.Results;
import dev.kvbench.spec.Cell;
import dev.kvbench.text.Counts;
import dev.kvbench.text.StartCommand;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Refuses to add to a saved run figures that could not be compared with its own. */
final class ResumeCheck {
  private final Results saved;
  private final Results planned;
  private final List<String> found = new ArrayList<>();

  private ResumeCheck(Results saved, Results planned) {
    this.saved = saved;
    this.planned = planned;
  }

  static void refuseAny(Results saved, Results planned, boolean extending, Path out) {
    ResumeCheck differences = new ResumeCheck(saved, planned);
    String problem = "cannot resume " + out + ": ";
    if (!saved.parts().isEmpty()) {
      throw new BadInputException(
          problem + "it was merged; resume the part that was stopped, and merge again");
    }
    Fingerprint.of(saved)
        .against(
            Fingerprint.of(planned),
            Stream.of(Fingerprint.Scope.values())
                .filter(scope -> !extending || scope != Fingerprint.Scope.EFFORT)
                .toArray(Fingerprint.Scope[]::new))
        .forEach(
            one ->
                differences.found.add(
                    "%s was %s and is now %s".formatted(one.subject(), one.one(), one.other())));
    if (differences.found.isEmpty()) {
      differences.compareCells();
    }
    if (!differences.found.isEmpty()) {
      throw new BadInputException(
          problem
              + String.join("; ", differences.found)
              + "; start a new run with another --out, or resume it where and as it ran: "
              + StartCommand.typed(saved.run().command()));
    }
  }

  private void compareCells() {
    Map<Cell, CellResult> was = byCell(saved);
    Map<Cell, CellResult> now = byCell(planned);
    Optional<Cell> gone = Sets.difference(was.keySet(), now.keySet()).stream().findFirst();
    Optional<Cell> added = Sets.difference(now.keySet(), was.keySet()).stream().findFirst();
    gone.ifPresent(cell -> found.add("it has work that this command lacks: " + inWords(cell)));
    added.ifPresent(cell -> found.add("this command has work that it lacks: " + inWords(cell)));
    // A memory cap that was available to the saved run may not be available now.
    saved.cells().stream()
        .filter(
            result ->
                result.problem().isEmpty() && result.samples().size() < planned.run().rounds())
        .flatMap(result -> Stream.ofNullable(now.get(result.cell())))
        .flatMap(result -> result.problem().stream())
        .findFirst()
        .ifPresent(problem -> found.add("some of its work can no longer run: " + problem.cause()));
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

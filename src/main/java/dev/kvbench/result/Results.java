package dev.kvbench.result;

import dev.kvbench.model.Environment;
import dev.kvbench.model.Mode;
import dev.kvbench.model.Names;
import dev.kvbench.model.Outcome;
import dev.kvbench.model.RunFacts;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.model.StudyFacts;
import java.util.List;

/** Everything about a run: the content of {@code results.json}. */
public record Results(
    int formatVersion,
    RunFacts run,
    Environment environment,
    List<StoreFacts> stores,
    List<StudyFacts> studies,
    List<CellResult> cells) {
  public static final int FORMAT_VERSION = 1;

  public StoreFacts store(String id) {
    return Names.find("store", id, stores, StoreFacts::id);
  }

  /** A store's place in the run, which gives it one colour throughout the report. */
  public int placeOf(String storeId) {
    return stores.indexOf(store(storeId));
  }

  /** A smoketest's times are noise, so nothing in its report is ordered or judged by them. */
  public boolean ranks() {
    return run.mode() == Mode.BENCHMARK;
  }

  public StudyFacts study(String name) {
    return Names.find("study", name, studies, StudyFacts::name);
  }

  public boolean hasFaults() {
    return cells.stream()
        .anyMatch(cell -> cell.problem().filter(Outcome.Unmeasured::fault).isPresent());
  }

  /** Whether every cell has all its rounds, or a reason why not. A run that was stopped has not. */
  public boolean complete() {
    return cells.stream()
        .allMatch(cell -> cell.problem().isPresent() || cell.samples().size() == run.rounds());
  }

  /** The cells that have been reached. */
  public List<CellResult> started() {
    return cells.stream().filter(cell -> !cell.samples().isEmpty()).toList();
  }
}

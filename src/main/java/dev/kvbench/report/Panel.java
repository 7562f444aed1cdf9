package dev.kvbench.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.kvbench.model.DataShape;
import dev.kvbench.model.Mode;
import dev.kvbench.model.Operation;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.model.StudyFacts;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;

/** The cells of one study that share their data and options, and so can be compared. */
public record Panel(Results results, List<CellResult> cells) {
  static List<Panel> of(Results results, StudyFacts study) {
    return results.started().stream()
        .filter(result -> result.cell().study().equals(study.name()))
        .collect(
            groupingBy(
                result -> List.of(result.cell().data(), result.cell().options()),
                LinkedHashMap::new,
                toList()))
        .values()
        .stream()
        .map(cells -> new Panel(results, cells))
        .toList();
  }

  public String title() {
    return cells.get(0).cell().conditionsText();
  }

  public DataShape data() {
    return cells.get(0).cell().data();
  }

  public List<Chart> charts() {
    return operations().stream().map(operation -> Chart.of(this, operation)).toList();
  }

  public PanelTables tables() {
    return new PanelTables(this);
  }

  /** A smoketest's times are noise, so nothing in its report is ordered or judged by them. */
  boolean ranks() {
    return results.run().mode() == Mode.BENCHMARK;
  }

  List<Operation> operations() {
    return cells.stream().map(result -> result.cell().operation()).distinct().sorted().toList();
  }

  /** An operation's cells: fastest first where times rank, and those without a figure last. */
  List<CellResult> standings(Operation operation) {
    return cells.stream()
        .filter(result -> result.cell().operation() == operation)
        .sorted(
            Comparator.comparingDouble(
                result ->
                    result.problem().isPresent()
                        ? Double.MAX_VALUE
                        : ranks() ? result.totalTime().estimate().value() : 0))
        .toList();
  }

  StoreFacts storeOf(CellResult result) {
    return results.store(result.cell().store());
  }
}

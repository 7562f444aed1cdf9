package dev.kvbench.report;

import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.stats.Groups;
import java.util.List;

/** The links to a run's flame graphs, in a row for each store and data set. */
public record ProfileLinks(Results results) {
  public record Link(String text, String path) {}

  public record Row(String store, String data, List<Link> links) {}

  public String legend() {
    return "Flame graphs of where each cell's process spent its CPU time, from one more round that counts in no figure. They are separate files, in the folder profiles beside this one.";
  }

  public List<Row> rows() {
    return Groups.of(
            results.cells().stream().filter(result -> !result.profile().isEmpty()).toList(),
            result -> List.of(result.cell().store(), dataOf(result)))
        .stream()
        .map(
            alike ->
                new Row(
                    results.store(alike.get(0).cell().store()).label(),
                    dataOf(alike.get(0)),
                    alike.stream()
                        .map(
                            result ->
                                new Link(result.cell().operation().toString(), result.profile()))
                        .toList()))
        .toList();
  }

  private static String dataOf(CellResult result) {
    return result.cell().study() + ": " + result.cell().conditionsText();
  }
}

package dev.kvbench.report;

import dev.kvbench.model.StoreFacts;
import dev.kvbench.result.Results;
import dev.kvbench.result.StudyFacts;
import java.util.List;
import java.util.Set;

/**
 * The head of a report: its scoreboards, and the weights and filters that a reader gets for them.
 */
public record Ranking(Results results, List<Scoreboard> boards) {
  public String legend() {
    return "Each cell is a ratio to the lowest in its column: a time, or size on disk."
        + (results.ranks()
            ? " Against the lowest time, ≈ is equivalent within 5% and ? is inconclusive."
            : "")
        + elsewhere()
        + new Bridges(results).legend();
  }

  /** The weights that some board has a column for. */
  public List<Scoreboard.Weight> weights() {
    return boards.stream()
        .flatMap(board -> board.columns().stream())
        .map(Scoreboard.Column::weight)
        .distinct()
        .sorted()
        .toList();
  }

  /**
   * Where a weight starts. CPU mostly repeats another column, and flags ask for their traffic
   * alone.
   */
  public int initially(Scoreboard.Weight weight) {
    boolean custom =
        results.studies().stream().allMatch(study -> study.name().equals(StudyFacts.CUSTOM));
    boolean counts = weight != Scoreboard.Weight.CPU;
    Set<Scoreboard.Weight> ofTraffic = Set.of(Scoreboard.Weight.TRAFFIC, Scoreboard.Weight.P99);
    if (custom && weights().stream().anyMatch(ofTraffic::contains)) {
      counts = ofTraffic.contains(weight);
    }
    return counts ? 1 : 0;
  }

  /** Whether it can tell which stores lost no acknowledged write. */
  public boolean testsRecovery() {
    return RecoverySummary.of(results, results.started()).tested();
  }

  public boolean hasBridged() {
    return results.stores().stream().anyMatch(StoreFacts::bridged);
  }

  /** Traffic has data of its own, so its columns would be easy to overlook. */
  private String elsewhere() {
    List<String> withTail =
        boards.stream()
            .filter(
                board -> board.has(Scoreboard.Weight.P99) || board.has(Scoreboard.Weight.TRAFFIC))
            .map(board -> board.data().keys() + " keys with " + Formats.valueSize(board.data()))
            .toList();
    return withTail.isEmpty() || withTail.size() == boards.size()
        ? ""
        : " Traffic adds columns for " + Formats.list(withTail) + ".";
  }
}

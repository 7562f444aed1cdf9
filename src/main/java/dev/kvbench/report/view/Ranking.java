package dev.kvbench.report.view;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The stores ranked by a mix that the reader chooses, for {@code ranking.js} to draw.
 *
 * @param choices the first is shown first
 * @param columns the id of the choice behind each of the table's figures
 * @param doubts for each store that is not shown to keep its writes when killed, the reason; null
 *     if the run killed none
 */
public record Ranking(
    List<Choice> choices,
    List<String> columns,
    @Nullable Map<String, String> doubts,
    @JsonIgnore Table table)
    implements Block {
  /**
   * One way to rank them.
   *
   * @param subject follows "For" in a sentence
   * @param preset whether it has a button above the chart
   * @param shares of each kind of operation, in percent; none for size on disk
   * @param named the stores without which the claim no longer holds
   * @param cautions for each store, what would stand beside a claim that it is best
   */
  public record Choice(
      String id,
      String name,
      String subject,
      String description,
      boolean preset,
      Map<String, Integer> shares,
      @JsonIgnoreProperties("evidence") Claim claim,
      List<String> named,
      Map<String, String> cautions,
      RatioMatrix matrix) {}
}

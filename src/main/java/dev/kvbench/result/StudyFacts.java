package dev.kvbench.result;

import dev.kvbench.spec.Plot;
import java.util.List;

/**
 * A study as the report introduces it.
 *
 * @param note what a reader should know of its design; may be empty
 * @param sizeOnly whether its cells have a size and no time
 * @param ownTraffic whether it is the user's own mix, whose answer then leads the report
 * @param charts what to draw; empty for the usual charts of bulk passes
 * @param memoryCap the bytes that each of its workers was held to; 0 for no cap
 * @param command repeats this study of the run
 * @param source the text of a user's study file; else empty
 */
public record StudyFacts(
    String name,
    String question,
    String note,
    boolean sizeOnly,
    boolean ownTraffic,
    List<Plot> charts,
    long memoryCap,
    String command,
    String source) {

  /** If not, it has only bulk passes, which the report lays out by data set and operation. */
  public boolean hasOwnCharts() {
    return !charts.isEmpty();
  }

  public StudyFacts withCommand(String other) {
    return new StudyFacts(
        name, question, note, sizeOnly, ownTraffic, charts, memoryCap, other, source);
  }
}

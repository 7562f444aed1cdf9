package dev.kvbench.report;

import java.util.List;

/**
 * A report that is no run's: a comparison, or imported results. Each output lays it out in its way.
 *
 * @param answer its one most important sentence; may be empty
 */
public record Page(
    String title, String subtitle, String answer, List<String> warnings, List<Piece> pieces) {
  public sealed interface Piece {}

  public record Heading(String text) implements Piece {}

  public record Subheading(String text) implements Piece {}

  public record Note(String text) implements Piece {}

  /** Text to copy into a command or a file. */
  public record Code(String text) implements Piece {}

  public record Grid(Table table) implements Piece {}

  /** They are drawn in HTML only, so a table beside them must have their numbers. */
  public record Drawings(List<Drawing> charts) implements Piece {}

  /** What HTML shows on request. */
  public record Folded(String summary, List<Piece> pieces) implements Piece {}

  public boolean hasCharts() {
    return pieces.stream().anyMatch(piece -> piece instanceof Drawings);
  }
}

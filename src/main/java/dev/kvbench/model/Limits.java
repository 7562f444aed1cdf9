package dev.kvbench.model;

/** How much input is taken. docs/command-line.md lists these with the limits on sizes. */
public final class Limits {
  /** Of a run, or of a JMH result file. */
  public static final int CELLS = 20_000;

  /** Of a line of a CSV file, and of a whole study file. */
  public static final int CHARACTERS = 1 << 20;

  /** Of lists and tables, in TOML and JSON. */
  public static final int NESTING = 32;

  public static final int ROUNDS = 1_000;

  private Limits() {}

  public static BadInputException tooManyCells() {
    return new BadInputException(
        "the run would have over %s cells; shorten the lists, or split it into several runs"
            .formatted(Counts.format(CELLS)));
  }
}

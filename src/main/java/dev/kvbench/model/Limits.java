package dev.kvbench.model;

/** The limits on input, which docs/command-line.md lists. */
public final class Limits {
  /** Of a run, or of a JMH result file. */
  public static final int CELLS = 20_000;

  /** Of a line of a CSV file, and of a whole study file. */
  public static final int CHARACTERS = 1 << 20;

  /** Of lists and tables, in TOML and JSON. */
  public static final int NESTING = 32;

  public static final int ROUNDS = 1_000;

  public static final int KEY_BYTES = 65_536;
  public static final int VALUE_BYTES = 64 << 20;

  private Limits() {}
}

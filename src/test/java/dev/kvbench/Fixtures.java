package dev.kvbench;

import java.nio.file.Path;

/** Files that tests in several packages read. */
public final class Fixtures {
  /** A large run of format 1, with 17 stores and most kinds of study. */
  public static final Path LARGE_RUN =
      Path.of("src/test/resources/dev/kvbench/release/c6f696c/runs/reference");

  /** A large run of format 2, which was merged from parts on two machines. */
  public static final Path LARGE_MERGED_RUN =
      Path.of("src/test/resources/dev/kvbench/release/dbd6250/runs/reference");

  private Fixtures() {}
}

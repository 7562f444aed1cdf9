package dev.kvbench.question;

import java.util.Optional;

/** What the samples say to one question. Each kind adds its findings, which the report words. */
public interface Answer {
  /** False if more measuring could change it. */
  boolean decided();

  /** Whether more rounds of the same run could decide it. */
  default boolean needsRounds() {
    return !decided();
  }

  /** The id of the store that it recommends. */
  default Optional<String> store() {
    return Optional.empty();
  }

  /** 0 unless the user asked for a verdict to decide it. */
  default int exitCode(boolean strict) {
    return 0;
  }
}

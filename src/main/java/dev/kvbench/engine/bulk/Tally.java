package dev.kvbench.engine.bulk;

import dev.kvbench.engine.VerificationException;

/** What a timed pass saw: how many entries, and a checksum that depends on their order. */
record Tally(long count, long checksum) {
  void mustEqual(Tally expected) {
    if (count != expected.count) {
      throw new VerificationException(
          "a pass read " + count + " of " + expected.count + " entries");
    }
    if (checksum != expected.checksum) {
      throw new VerificationException("a pass read wrong bytes, or entries in the wrong order");
    }
  }
}

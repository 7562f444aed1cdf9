package dev.kvbench.model;

import com.google.common.base.CaseFormat;

/** What a store can do beyond putting and getting. */
public enum Capability {
  /** Has a cursor that seeks and steps forwards, in unsigned byte order. */
  ORDERED("has no ordered cursor"),
  /** Its cursor also steps backwards. */
  REVERSE("has no reverse cursor"),
  DELETE("cannot delete"),
  /** Several threads may each use a reader at once, beside one that writes. */
  CONCURRENT_READERS("cannot be read by several threads"),
  /** Can give the space of deleted entries back, on request. */
  COMPACT("has no compaction"),
  /** At durability process and commit, a kill leaves all of a commit's changes or none of them. */
  ATOMIC_BATCHES("has no atomic batches"),
  /** Several threads may each write and commit at once. Without it, writers queue on a lock. */
  CONCURRENT_WRITERS("takes one writer at a time"),
  /** Several threads may each keep a writer open, if only one has uncommitted changes. */
  WRITER_PER_THREAD("keeps only one writer open"),
  /** Its {@code batchReader} is the library's own call. */
  MULTI_GET("has no call for a batch of lookups"),
  /** Its {@code deleteRange} is the library's own call. */
  DELETE_RANGE("has no call that deletes a range");

  private final String lack;

  Capability(String lack) {
    this.lack = lack;
  }

  /** What a message says of a store that lacks it. */
  public String lack() {
    return lack;
  }

  @Override
  public String toString() {
    return CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.LOWER_CAMEL, name());
  }
}

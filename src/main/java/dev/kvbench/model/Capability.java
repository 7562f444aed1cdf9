package dev.kvbench.model;

/** What a store can do beyond putting and getting. */
public enum Capability {
  /** Has a cursor that seeks and steps forwards, in unsigned byte order. */
  ORDERED("ordered", "has no ordered cursor"),
  /** Its cursor also steps backwards. */
  REVERSE("reverse", "has no reverse cursor"),
  DELETE("delete", "cannot delete"),
  /** Several threads may each use a reader at once, beside one that writes. */
  CONCURRENT_READERS("concurrentReaders", "cannot be read by several threads"),
  /** Can give the space of deleted entries back, on request. */
  COMPACT("compact", "has no compaction"),
  /** At durability process and commit, a kill leaves all of a commit's changes or none of them. */
  ATOMIC_BATCHES("atomicBatches", "has no atomic batches");

  private final String id;
  private final String lack;

  Capability(String id, String lack) {
    this.id = id;
    this.lack = lack;
  }

  /** What is said of a store without it. */
  String lack() {
    return lack;
  }

  @Override
  public String toString() {
    return id;
  }
}

package dev.kvbench.model;

/** What a store can do beyond putting and getting. */
public enum Capability {
  /** Has a cursor that seeks and steps forwards, in unsigned byte order. */
  ORDERED("ordered"),
  /** Its cursor also steps backwards. */
  REVERSE("reverse"),
  DELETE("delete"),
  /** Several threads may each use a reader at once. */
  CONCURRENT_READERS("concurrentReaders");

  private final String id;

  Capability(String id) {
    this.id = id;
  }

  @Override
  public String toString() {
    return id;
  }
}

package dev.kvbench.model;

import java.util.List;
import java.util.Set;

/** A bulk pass over every entry. Its id is also its JMH benchmark's name. */
public enum Operation {
  WRITE("write", "Inserts every entry into an empty store."),
  READ_KEY("readKey", "Fetches every entry by its key."),
  READ_SEQ("readSeq", "Steps a cursor forwards over every entry."),
  READ_REV("readRev", "Steps a cursor backwards over every entry."),
  READ_CRC("readCrc", "Steps forwards and hashes every key and value with CRC32."),
  READ_XXH64("readXxh64", "Steps forwards and hashes every key and value with XXH64.");

  private final String id;
  private final String description;

  Operation(String id, String description) {
    this.id = id;
    this.description = description;
  }

  public String description() {
    return description;
  }

  public Set<Metric> metrics() {
    return this == WRITE ? Set.of(Metric.TIME, Metric.SETTLE, Metric.DISK) : Set.of(Metric.TIME);
  }

  public List<Capability> needs() {
    return switch (this) {
      case WRITE, READ_KEY -> List.of();
      case READ_SEQ, READ_CRC, READ_XXH64 -> List.of(Capability.ORDERED);
      case READ_REV -> List.of(Capability.ORDERED, Capability.REVERSE);
    };
  }

  @Override
  public String toString() {
    return id;
  }
}

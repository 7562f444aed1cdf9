package dev.kvbench.model;

import com.google.common.collect.Sets;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** What a cell does. The id of a bulk pass is also its JMH benchmark's name. */
public enum Operation {
  WRITE("write", "Inserts every entry into an empty store."),
  READ_KEY("readKey", "Fetches every entry by its key."),
  READ_FULL("readFull", "Fetches every entry by its key, and reads every byte of its value."),
  READ_SEQ("readSeq", "Steps a cursor forwards over every entry."),
  READ_REV("readRev", "Steps a cursor backwards over every entry."),
  READ_CRC("readCrc", "Steps forwards and hashes every key and value with CRC32."),
  READ_XXH64("readXxh64", "Steps forwards and hashes every key and value with XXH64."),
  READ_MISS("readMiss", "Looks up absent keys, which lie between present ones."),
  READ_RANGE("readRange", "Seeks a key and steps on from it."),
  UPDATE("update", "Overwrites entries."),
  DELETE("delete", "Deletes half of the entries."),
  GROW("grow", "Fills an empty store, with lookups between the inserts."),
  MIXED("mixed", "Runs the study's mix."),
  REPLAY("replay", "Plays a trace."),
  RECOVER("recover", "Reopens a store whose writer was killed.");

  /** Those that JMH can run. The traffic driver runs the rest, and readKey and readSeq too. */
  public static final Set<Operation> BULK = Sets.immutableEnumSet(EnumSet.range(WRITE, READ_XXH64));

  private final String id;
  private final String description;

  Operation(String id, String description) {
    this.id = id;
    this.description = description;
  }

  public String description() {
    return description;
  }

  /** What JMH's iterations hold of it as a bulk pass. */
  public Set<Metric> bulkMetrics() {
    return this == WRITE ? Set.of(Metric.TIME, Metric.SETTLE, Metric.DISK) : Set.of(Metric.TIME);
  }

  /** Whether, as a bulk pass, it fetches entries by key. A round may then time only a sample. */
  public boolean looksUp() {
    return this == READ_KEY || this == READ_FULL;
  }

  /** Whether its figures are per entry scanned, not per operation. */
  public boolean scans() {
    return needs().contains(Capability.ORDERED);
  }

  public List<Capability> needs() {
    return switch (this) {
      case WRITE, READ_KEY, READ_FULL, READ_MISS, UPDATE, DELETE, GROW, MIXED, REPLAY, RECOVER ->
          List.of();
      case READ_SEQ, READ_CRC, READ_XXH64, READ_RANGE -> List.of(Capability.ORDERED);
      case READ_REV -> List.of(Capability.ORDERED, Capability.REVERSE);
    };
  }

  @Override
  public String toString() {
    return id;
  }
}

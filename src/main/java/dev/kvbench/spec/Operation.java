package dev.kvbench.spec;

import com.google.common.base.CaseFormat;
import com.google.common.collect.Sets;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Capability;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a cell does. The id of a bulk pass is also its JMH benchmark's name. */
public enum Operation {
  WRITE("Inserts every entry into an empty store."),
  READ_KEY("Fetches every entry by its key."),
  READ_FULL("Fetches every entry by its key, and reads every byte of its value."),
  READ_SEQ("Steps a cursor forwards over every entry."),
  READ_REV("Steps a cursor backwards over every entry."),
  READ_CRC("Steps forwards and hashes every key and value with CRC32."),
  READ_XXH64("Steps forwards and hashes every key and value with XXH64."),
  READ_MISS("Looks up absent keys, which lie between present ones."),
  READ_RANGE("Seeks a key and steps on from it."),
  UPDATE("Overwrites entries."),
  DELETE("Deletes half of the entries."),
  GROW("Fills an empty store, with lookups between the inserts."),
  MIXED("Runs the study's mix."),
  REPLAY("Plays a trace."),
  RECOVER("Reopens a store whose writer was killed, or lost its power.");

  /** Those that JMH can run. The traffic engine runs the rest, and readKey and readSeq too. */
  public static final Set<Operation> BULK = Sets.immutableEnumSet(EnumSet.range(WRITE, READ_XXH64));

  private final String description;

  Operation(String description) {
    this.description = description;
  }

  public String description() {
    return description;
  }

  /** Whether, as a bulk pass, it fetches entries by key. */
  public boolean looksUp() {
    return this == READ_KEY || this == READ_FULL;
  }

  /** Whether its figures are per entry scanned, not per operation. */
  public boolean scans() {
    return needs().contains(Capability.ORDERED);
  }

  /** The settings with which it runs as traffic, unless its study gives others. */
  Map<String, String> trafficDefaults() {
    return switch (this) {
      case READ_KEY -> Map.of("read", "100");
      case READ_MISS -> Map.of("read", "100", "miss", "100");
      case READ_SEQ, READ_RANGE -> Map.of("scan", "100");
      case UPDATE -> Map.of("update", "100");
      case DELETE -> Map.of("delete", "100");
      case GROW -> Map.of("insert", "90", "read", "10", "stage", "empty", "series", "true");
      case MIXED, REPLAY, RECOVER -> Map.of();
      case WRITE, READ_FULL, READ_REV, READ_CRC, READ_XXH64 ->
          throw new BadInputException(
              this + " is a bulk pass only; take the traffic settings out of its block");
    };
  }

  List<Capability> needs() {
    return switch (this) {
      case WRITE, READ_KEY, READ_FULL, READ_MISS, UPDATE, DELETE, GROW, MIXED, REPLAY, RECOVER ->
          List.of();
      case READ_SEQ, READ_CRC, READ_XXH64, READ_RANGE -> List.of(Capability.ORDERED);
      case READ_REV -> List.of(Capability.ORDERED, Capability.REVERSE);
    };
  }

  @Override
  public String toString() {
    return CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.LOWER_CAMEL, name());
  }
}

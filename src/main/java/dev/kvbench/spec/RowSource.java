package dev.kvbench.spec;

import dev.kvbench.model.Database;
import java.nio.file.Path;
import java.util.Map;

/** Where a user's own keys and values come from. */
public sealed interface RowSource {

  Path path();

  /** What a report calls it. */
  default String name() {
    return String.valueOf(path().toAbsolutePath().normalize().getFileName());
  }

  /** A CSV or JSON Lines file. */
  record InFile(Path path, String keyColumn) implements RowSource {}

  /**
   * One part of a database.
   *
   * @param only whether it has no other part
   * @param store the id of the store that reads it
   * @param options those that set that store up as the user runs it
   */
  record InDatabase(
      Path path,
      Database database,
      String part,
      boolean only,
      String store,
      Map<String, String> options)
      implements RowSource {
    @Override
    public String name() {
      return RowSource.super.name() + (only ? "" : "#" + part);
    }
  }
}

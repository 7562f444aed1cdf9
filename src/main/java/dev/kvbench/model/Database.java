package dev.kvbench.model;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A database that a user's own program wrote, for {@code --data}. No method may change, lock or
 * recover its files. What cannot be read whole is an {@link IOException} that names the cause.
 */
public interface Database {

  /** Takes the entries. It may keep the arrays. */
  interface Entries {
    void add(byte[] key, byte[] value) throws IOException;
  }

  /** The file that a program locks while it has the database open. It need not exist. */
  Path lockFile();

  /** The names of its column families or named databases. With one, the user need not name it. */
  default List<String> parts() throws IOException {
    return List.of("");
  }

  /** About how large a part is. It is asked only where there are several. */
  default long bytesOf(String part) throws IOException {
    return 0;
  }

  /** The store's options that set it up as the user runs it; none if the files do not tell. */
  default Map<String, String> options(String part) throws IOException {
    return Map.of();
  }

  /**
   * Gives every entry of a part, also those that are only in its log. Key order is fastest.
   *
   * @param scratch an empty folder that it may write to
   */
  void read(String part, Path scratch, Entries entries) throws IOException;
}

package dev.kvbench.store;

import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.jspecify.annotations.Nullable;

/** Looks up keys. It sees at least what was committed when it was opened or last refreshed. */
public interface Reader extends AutoCloseable {
  /** The buffer to write the next key into. */
  MutableDirectBuffer key(int length);

  /** The value of that key, or null if it is absent. */
  @Nullable DirectBuffer get();

  /** Takes a fresh view. A reader that always sees the latest commit has nothing to do. */
  default void refresh() {}

  @Override
  default void close() {}
}

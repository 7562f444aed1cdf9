package dev.kvbench.store;

import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.jspecify.annotations.Nullable;

/** Looks up several keys at once. */
public interface BatchReader extends AutoCloseable {

  /** The buffer to write a key into. A batch asks for its places in order, from 0. */
  MutableDirectBuffer key(int place, int length);

  /** Looks up the first {@code count} keys, in one fresh view. */
  void fetch(int count);

  /** The value of the key at that place, or null. It is valid until the next call. */
  @Nullable DirectBuffer value(int place);

  @Override
  default void close() {}
}

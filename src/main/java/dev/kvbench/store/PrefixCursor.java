package dev.kvbench.store;

import dev.kvbench.model.BadInputException;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;

/** Walks forwards, like a {@link Cursor}, and ends with the last key of one prefix. */
public interface PrefixCursor extends AutoCloseable {

  /** Takes a fresh view, and returns the buffer to write the next seek's key into. */
  MutableDirectBuffer target(int length);

  /** Moves to the first key at or after the target that shares its first bytes, this many. */
  boolean seek(int prefixLength);

  boolean next();

  /** Needed only on a user's own data, whose values do not tell their entries apart. */
  default DirectBuffer key() {
    throw new BadInputException(
        "its prefix cursor has no key(), which a scan of your own data needs");
  }

  DirectBuffer value();

  /** Says that the walk is over before its end. */
  default void endWalk() {}

  @Override
  default void close() {}
}

package dev.kvbench.store;

import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;

/**
 * Walks entries in unsigned byte order. A walk keeps its direction: {@link #next} follows {@link
 * #first} or {@link #seek}, and {@link #previous} follows {@link #last}. Each move says whether it
 * reached an entry; after a false, only a new walk may start.
 */
public interface Cursor extends AutoCloseable {
  boolean first();

  boolean next();

  /** Only for {@link dev.kvbench.model.Capability#REVERSE} stores, like {@link #previous}. */
  boolean last();

  boolean previous();

  /** The buffer to write the next seek's key into. */
  MutableDirectBuffer target(int length);

  /** Moves to the first key at or after the target. */
  boolean seek();

  /** Takes a fresh view, in which a new walk may start. */
  void refresh();

  /** Says that the walk is over before its end, for a store whose writers an idle view hinders. */
  default void endWalk() {}

  DirectBuffer key();

  DirectBuffer value();

  @Override
  default void close() {}
}

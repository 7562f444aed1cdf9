package dev.kvbench.store;

import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;

/** Changes entries. Ask for the buffers anew for each entry: a store may keep the last ones. */
public interface Writer extends AutoCloseable {
  MutableDirectBuffer key(int length);

  MutableDirectBuffer value(int length);

  /** Inserts or overwrites. */
  void put();

  /**
   * Removes the key, if it is there. Only for {@link dev.kvbench.model.Capability#DELETE} stores.
   */
  void delete();

  /**
   * Removes the keys from {@code from} up to, and not including, {@code to}. Returns false, having
   * done nothing, if the library has no such call. The caller then deletes the keys one by one.
   */
  default boolean deleteRange(DirectBuffer from, DirectBuffer to) {
    return false;
  }

  /** Makes the changes so far visible, and as durable as the store was asked to. */
  void commit();

  /** Changes since the last commit may or may not be kept. */
  @Override
  default void close() {}
}

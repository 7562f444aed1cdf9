package dev.kvbench.data;

import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** The value of each entry, in each of its versions; a load writes version 0. */
public abstract sealed class Values permits GeneratedValues, FileValues {

  /** What {@link #versionOf} says of bytes that were never written for that entry. */
  public static final long NO_VERSION = -1;

  /**
   * What it says of a value that is right, but too short to tell its version. It is never stale.
   */
  public static final long SOME_VERSION = Long.MAX_VALUE;

  final int largest;

  Values(int largest) {
    this.largest = largest;
  }

  /** An entry keeps its size in every version. */
  public abstract int sizeOf(long id);

  /** Fills the whole buffer. */
  public abstract void write(long id, long version, MutableDirectBuffer value);

  /** Reads and checks what every read must touch: both ends, and a word in each 4 KB between. */
  public abstract long versionOf(long id, DirectBuffer value);

  /** Makes the values that a check compares with, each in place of the last. */
  public final class Expected {
    private final byte[] room = new byte[largest];
    private final UnsafeBuffer value = new UnsafeBuffer(room);

    public DirectBuffer of(long id, long version) {
      value.wrap(room, 0, sizeOf(id));
      write(id, version, value);
      return value;
    }
  }
}

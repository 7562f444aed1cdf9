package dev.kvbench.trace;

/**
 * Stands for a value in one {@code long}: its size, and a version that tells which line wrote it.
 * The bytes follow from the two.
 */
public final class Stamp {
  /** No value. */
  public static final long NONE = 0;

  private static final int SIZE_BITS = 27;

  private Stamp() {}

  /** Of the value that an operation, counted from 0, finds loaded. */
  static long loadedFor(long operation, int size) {
    return (2 * operation + 1) << SIZE_BITS | size;
  }

  /** Of the value that it writes. Some stores take no empty one, so all get at least a byte. */
  static long writtenBy(long operation, int size) {
    return (2 * operation + 2) << SIZE_BITS | Math.max(1, size);
  }

  public static int sizeOf(long stamp) {
    return (int) (stamp & ((1 << SIZE_BITS) - 1));
  }

  public static long versionOf(long stamp) {
    return stamp >>> SIZE_BITS;
  }

  /** Counted from 0. */
  public static long operationOf(long stamp) {
    return (versionOf(stamp) - 1) / 2;
  }
}

package dev.kvbench.trace;

/**
 * Stands for a value in one {@code long}: its size, and a version that tells which line wrote it.
 * The bytes follow from the two.
 */
public final class ValueId {
  /** No value. */
  public static final long NONE = 0;

  private static final int SIZE_BITS = 27;

  private ValueId() {}

  /** The id of the value that is loaded for an operation, counted from 0, to find. */
  static long loadedFor(long operation, int size) {
    return (2 * operation + 1) << SIZE_BITS | size;
  }

  /** The id of the value that an operation writes. It has at least a byte, as some stores need. */
  static long writtenBy(long operation, int size) {
    return (2 * operation + 2) << SIZE_BITS | Math.max(1, size);
  }

  public static int sizeOf(long valueId) {
    return (int) (valueId & ((1 << SIZE_BITS) - 1));
  }

  public static long versionOf(long valueId) {
    return valueId >>> SIZE_BITS;
  }

  /** Counted from 0. */
  public static long operationOf(long valueId) {
    return (versionOf(valueId) - 1) / 2;
  }
}

package dev.kvbench.data;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.kvbench.model.Limits;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * Numbered byte strings in two files: their bytes, and where each ends. The files are mapped, so
 * they may be larger than the heap. Threads may share one.
 */
public final class Blobs {

  /** A mapping starts at each multiple of this, and runs on far enough to hold any blob whole. */
  private static final int SEGMENT_BITS = 30;

  private static final long IN_A_SEGMENT = (1L << SEGMENT_BITS) - 1;
  private static final int PAGE = 4096;

  private final UnsafeBuffer[] bytes;
  private final UnsafeBuffer[] ends;
  private final long count;

  /** Opens those that a {@link Builder} wrote under this name. */
  public Blobs(Path name) {
    try {
      bytes = map(name);
      ends = map(endsOf(name));
      count = Files.size(endsOf(name)) / Long.BYTES;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes blobs, numbered from 0. */
  public static final class Builder implements Closeable {
    private final OutputStream bytes;
    private final DataOutputStream ends;
    private long size;

    public Builder(Path name) throws IOException {
      bytes = new BufferedOutputStream(Files.newOutputStream(name));
      ends = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(endsOf(name))));
    }

    public void add(byte[] blob) throws IOException {
      bytes.write(blob);
      size += blob.length;
      ends.writeLong(size);
    }

    @Override
    public void close() throws IOException {
      try (bytes) {
        ends.close();
      }
    }
  }

  public long count() {
    return count;
  }

  public int sizeOf(long number) {
    return (int) (startOf(number + 1) - startOf(number));
  }

  /** Writes the blob at the start of the buffer. */
  public void copy(long number, MutableDirectBuffer into) {
    long start = startOf(number);
    into.putBytes(
        0, segmentAt(start), (int) (start & IN_A_SEGMENT), (int) (startOf(number + 1) - start));
  }

  public byte[] bytesOf(long number) {
    byte[] blob = new byte[sizeOf(number)];
    copy(number, new UnsafeBuffer(blob));
    return blob;
  }

  /** Compares what every read must touch: the size, both ends, and a byte in each 4 KB between. */
  public boolean resembles(long number, DirectBuffer value) {
    return value.capacity() == sizeOf(number)
        && firstWordsXor(number, value) == 0
        && endsAlike(number, value);
  }

  /**
   * The bits in which the first 8 bytes of a value of the blob's size differ from it, the first
   * byte lowest.
   */
  long firstWordsXor(long number, DirectBuffer value) {
    long start = startOf(number);
    UnsafeBuffer segment = segmentAt(start);
    int offset = (int) (start & IN_A_SEGMENT);
    if (value.capacity() >= Long.BYTES) {
      return value.getLong(0, LITTLE_ENDIAN) ^ segment.getLong(offset, LITTLE_ENDIAN);
    }
    long bits = 0;
    for (int at = 0; at < value.capacity(); at++) {
      bits |= ((value.getByte(at) ^ segment.getByte(offset + at)) & 0xFFL) << (at * Byte.SIZE);
    }
    return bits;
  }

  /** Compares the rest of that: after the first 8 bytes, the last 8 and a byte in each 4 KB. */
  boolean endsAlike(long number, DirectBuffer value) {
    long start = startOf(number);
    UnsafeBuffer segment = segmentAt(start);
    int offset = (int) (start & IN_A_SEGMENT);
    int size = value.capacity();
    boolean same = true;
    for (int at = Math.max(Long.BYTES, size - Long.BYTES); at < size; at++) {
      same &= value.getByte(at) == segment.getByte(offset + at);
    }
    for (int at = PAGE; at < size; at += PAGE) {
      same &= value.getByte(at) == segment.getByte(offset + at);
    }
    return same;
  }

  /** Whether another blob starts with the first bytes of this one, so many. */
  boolean startAlike(long number, long other, int length) {
    boolean same = sizeOf(other) >= length;
    // Neighbouring keys mostly differ near their ends.
    for (int at = length - 1; same && at >= 0; at--) {
      same = byteOf(number, at) == byteOf(other, at);
    }
    return same;
  }

  byte byteOf(long number, int at) {
    long start = startOf(number);
    return segmentAt(start).getByte((int) (start & IN_A_SEGMENT) + at);
  }

  private UnsafeBuffer segmentAt(long start) {
    return bytes[(int) (start >>> SEGMENT_BITS)];
  }

  private long startOf(long number) {
    long at = (number - 1) * Long.BYTES;
    return number == 0
        ? 0
        : ends[(int) (at >>> SEGMENT_BITS)].getLong((int) (at & IN_A_SEGMENT), BIG_ENDIAN);
  }

  private static Path endsOf(Path name) {
    return name.resolveSibling(name.getFileName() + ".ends");
  }

  private static UnsafeBuffer[] map(Path path) throws IOException {
    try (FileChannel file = FileChannel.open(path)) {
      UnsafeBuffer[] segments = new UnsafeBuffer[(int) (file.size() >>> SEGMENT_BITS) + 1];
      for (int segment = 0; segment < segments.length; segment++) {
        long start = (long) segment << SEGMENT_BITS;
        long length = Math.min(file.size() - start, IN_A_SEGMENT + Limits.VALUE_BYTES);
        segments[segment] =
            new UnsafeBuffer(file.map(FileChannel.MapMode.READ_ONLY, start, length));
      }
      return segments;
    }
  }
}

package dev.kvbench.data;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;

/**
 * A user's own values. An update XORs its version into the first bytes, so the value keeps its size
 * and nearly all of its content. A value of under 8 bytes gets only the version's lowest byte.
 */
final class FileValues extends Values {
  private final Blobs values;
  private final RowPlaces places;
  private final boolean overwritten;

  FileValues(Blobs values, RowPlaces places, int largest, boolean overwritten) {
    super(largest);
    this.values = values;
    this.places = places;
    this.overwritten = overwritten;
  }

  @Override
  public int sizeOf(long id) {
    return values.sizeOf(places.valueRowOf(id));
  }

  @Override
  public void write(long id, long version, MutableDirectBuffer value) {
    values.copy(places.valueRowOf(id), value);
    if (version != 0 && value.capacity() >= Long.BYTES) {
      value.putLong(0, value.getLong(0, LITTLE_ENDIAN) ^ version, LITTLE_ENDIAN);
    } else if (version != 0 && value.capacity() > 0) {
      value.putByte(0, (byte) (value.getByte(0) ^ version));
    }
  }

  @Override
  public long versionOf(long id, DirectBuffer value) {
    long row = places.valueRowOf(id);
    if (value.capacity() != values.sizeOf(row) || !values.endsAlike(row, value)) {
      return NO_VERSION;
    }
    long version = values.firstWordsXor(row, value);
    if (overwritten && value.capacity() < Long.BYTES) {
      return version <= 0xFF ? SOME_VERSION : NO_VERSION;
    }
    return version >= 0 && version <= (overwritten ? GeneratedValues.MAX_VERSION : 0)
        ? version
        : NO_VERSION;
  }
}

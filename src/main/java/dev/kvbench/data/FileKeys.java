package dev.kvbench.data;

import static java.nio.ByteOrder.BIG_ENDIAN;

import dev.kvbench.spec.KeyType;
import org.agrona.MutableDirectBuffer;

/** A user's own keys. A copy of one ends in an even number, and an absent key in an odd one. */
final class FileKeys extends Keys {
  private final FileData rows;
  private final RowPlaces places;
  private final int longest;
  private final int prefixBytes;

  FileKeys(FileData rows, RowPlaces places, int longest, int prefixBytes) {
    this.rows = rows;
    this.places = places;
    this.longest = longest;
    this.prefixBytes = prefixBytes;
  }

  @Override
  public int size() {
    return longest + KeyType.SUFFIX_BYTES;
  }

  @Override
  public int sizeOf(long id) {
    return places.copyOf(id) == 0 ? rows.keys().sizeOf(places.rowOf(id)) : absentSizeOf(id);
  }

  @Override
  public int absentSizeOf(long id) {
    return rows.stemOf(places.rowOf(id)) + KeyType.SUFFIX_BYTES;
  }

  @Override
  public void write(long id, MutableDirectBuffer key) {
    write(places.rowOf(id), 2 * places.copyOf(id), key);
  }

  @Override
  public void writeAbsent(long id, MutableDirectBuffer key) {
    write(places.rowOf(id), 2 * places.copyOf(id) + 1, key);
  }

  @Override
  public int prefixSizeOf(long id) {
    return Math.min(prefixBytes, rows.keys().sizeOf(places.rowOf(id)));
  }

  boolean hasPrefixOf(long id, long other) {
    return rows.keys().startAlike(places.rowOf(other), places.rowOf(id), prefixSizeOf(other));
  }

  /** The first loaded entry up to this one that has its prefix, or else this one. */
  long firstWithPrefixOf(long id) {
    long first = places.loadedBefore(id);
    if (!hasPrefixOf(first, id)) {
      return id;
    }
    long step = 1;
    for (; step <= first && hasPrefixOf(first - step, id); step *= 2) {
      first -= step;
    }
    for (step /= 2; step > 0; step /= 2) {
      first -= step <= first && hasPrefixOf(first - step, id) ? step : 0;
    }
    return first;
  }

  private void write(long row, long number, MutableDirectBuffer key) {
    rows.keys().copy(row, key);
    if (number > 0) {
      int stem = key.capacity() - KeyType.SUFFIX_BYTES;
      for (int at = rows.keys().sizeOf(row); at < stem; at++) {
        key.putByte(at, (byte) 0);
      }
      key.putByte(stem, (byte) (number >>> Integer.SIZE));
      key.putInt(stem + 1, (int) number, BIG_ENDIAN);
    }
  }
}

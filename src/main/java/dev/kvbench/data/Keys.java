package dev.kvbench.data;

import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * The key of each entry. Ids below the entry count are the loaded entries, whose keys ascend with
 * the id as unsigned bytes. The {@link Layout} places the others. Every key has a gap beside it.
 */
public abstract sealed class Keys permits PlainKeys, TemplateKeys, FileKeys {

  /** The size of the longest. */
  public abstract int size();

  public abstract int sizeOf(long id);

  /** The size of the absent key beside an entry's. */
  public int absentSizeOf(long id) {
    return sizeOf(id);
  }

  public abstract void write(long id, MutableDirectBuffer key);

  /** A key that no entry ever has, between this entry's neighbours. */
  public abstract void writeAbsent(long id, MutableDirectBuffer key);

  /** How many bytes at the start of an entry's key are its prefix. */
  public int prefixSizeOf(long id) {
    return 0;
  }

  /** Makes keys for the harness's own use, each in place of the last. */
  public final class Expected {
    private final byte[] room = new byte[size()];
    private final UnsafeBuffer key = new UnsafeBuffer(room);

    public DirectBuffer of(long id) {
      key.wrap(room, 0, sizeOf(id));
      write(id, key);
      return key;
    }

    public DirectBuffer absent(long id) {
      key.wrap(room, 0, absentSizeOf(id));
      writeAbsent(id, key);
      return key;
    }
  }
}

package dev.kvbench.data;

import dev.kvbench.spec.KeyType;
import java.nio.file.Path;

/** A user's own rows in the run's scratch folder, sorted by key. */
public record FileData(Blobs keys, Blobs values) {

  /** The names of its blobs, in its folder. */
  public static final String KEYS = "keys";

  public static final String VALUES = "values";

  public FileData(KeyType keys, Path scratch) {
    this(
        new Blobs(folderIn(scratch, keys).resolve(KEYS)),
        new Blobs(folderIn(scratch, keys).resolve(VALUES)));
  }

  public static Path folderIn(Path scratch, KeyType keys) {
    return scratch.resolve(keys.toString());
  }

  /**
   * False if the next key is this one with only zeros after it, so that hardly any key lies
   * between.
   */
  public boolean hasRoomAfter(long row) {
    return row + 1 == keys.count()
        || !keys.startAlike(row, row + 1, keys.sizeOf(row))
        || stemOf(row) <= keys.sizeOf(row + 1);
  }

  /**
   * The size to which a row's key is filled with zeros, so that with any ending it sorts before the
   * next row.
   */
  int stemOf(long row) {
    int size = keys.sizeOf(row);
    if (row + 1 == keys.count() || !keys.startAlike(row, row + 1, size)) {
      return size;
    }
    while (size < keys.sizeOf(row + 1) && keys.byteOf(row + 1, size) == 0) {
      size++;
    }
    return size + 1;
  }
}

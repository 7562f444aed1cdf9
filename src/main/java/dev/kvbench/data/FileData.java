package dev.kvbench.data;

import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.KeyType;
import java.nio.file.Path;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;

/**
 * A user's own rows, sorted by key. Where there are fewer entries than rows, they are an evenly
 * spaced sample.
 */
public final class FileData {

  /** The names of its blobs, in its folder. */
  public static final String KEYS = "keys";

  public static final String VALUES = "values";

  private final DataShape shape;
  private final Blobs keys;
  private final Blobs values;

  FileData(DataShape shape, Path scratch) {
    this.shape = shape;
    this.keys = new Blobs(folderIn(scratch, shape.keys()).resolve(KEYS));
    this.values = new Blobs(folderIn(scratch, shape.keys()).resolve(VALUES));
  }

  public static Path folderIn(Path scratch, KeyType keys) {
    return scratch.resolve(keys.toString());
  }

  private long rowOf(long id) {
    return shape.entries() == keys.count() ? id : id * keys.count() / shape.entries();
  }

  final class FileKeys extends Keys {
    @Override
    public int size() {
      return shape.keys().longest();
    }

    @Override
    public int sizeOf(long id) {
      return keys.sizeOf(rowOf(id));
    }

    @Override
    public void write(long id, MutableDirectBuffer key) {
      keys.copy(rowOf(id), key);
    }

    @Override
    public void writeAbsent(long id, MutableDirectBuffer key) {
      throw new UnsupportedOperationException("a file's keys may have no gap between them");
    }
  }

  /** They have one version only. */
  final class FileValues extends Values {
    FileValues() {
      super(shape.valueSizes().largest());
    }

    @Override
    public int sizeOf(long id) {
      return values.sizeOf(rowOf(id));
    }

    @Override
    public void write(long id, long version, MutableDirectBuffer value) {
      values.copy(rowOf(id), value);
    }

    @Override
    public long versionOf(long id, DirectBuffer value) {
      return values.resembles(rowOf(id), value) ? 0 : NO_VERSION;
    }
  }
}

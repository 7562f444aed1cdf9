package dev.kvbench.rows;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;

/** An entry, and the line of a data file that it starts on, or its place in a database. */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and too many to copy.
record Row(byte[] key, byte[] value, long line) {

  static final Comparator<Row> BY_KEY =
      Comparator.comparing(Row::key, Arrays::compareUnsigned).thenComparingLong(Row::line);

  /**
   * The rows that were written to a file. One that cannot be read is an {@link
   * UncheckedIOException}.
   */
  static final class Saved implements Iterator<Row>, Closeable {
    private final DataInputStream in;
    private long left;

    Saved(Path file, long count) throws IOException {
      this.in = new DataInputStream(new BufferedInputStream(Files.newInputStream(file)));
      this.left = count;
    }

    @Override
    public boolean hasNext() {
      return left > 0;
    }

    @Override
    public Row next() {
      left--;
      try {
        return new Row(in.readNBytes(in.readInt()), in.readNBytes(in.readInt()), in.readLong());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }

  void write(DataOutputStream out) throws IOException {
    out.writeInt(key.length);
    out.write(key);
    out.writeInt(value.length);
    out.write(value);
    out.writeLong(line);
  }
}

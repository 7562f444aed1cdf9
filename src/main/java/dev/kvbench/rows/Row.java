package dev.kvbench.rows;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;

/** An entry of a data file, and the line that it starts on. */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and too many to copy.
record Row(byte[] key, byte[] value, long line) {

  static final Comparator<Row> BY_KEY =
      Comparator.comparing(Row::key, Arrays::compareUnsigned).thenComparingLong(Row::line);

  static Row read(DataInputStream in) throws IOException {
    return new Row(in.readNBytes(in.readInt()), in.readNBytes(in.readInt()), in.readLong());
  }

  void write(DataOutputStream out) throws IOException {
    out.writeInt(key.length);
    out.write(key);
    out.writeInt(value.length);
    out.write(value);
    out.writeLong(line);
  }
}

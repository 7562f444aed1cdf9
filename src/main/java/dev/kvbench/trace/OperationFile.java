package dev.kvbench.trace;

import dev.kvbench.model.Limits;
import dev.kvbench.spec.Action;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import org.agrona.MutableDirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** Steps through a binary file of operations, a block at a time and with no allocation. */
public final class OperationFile implements AutoCloseable {
  /** The three files of a trace. */
  public enum Kind {
    /** Each key that is there at the start, with its value as {@link #expected}. */
    BEFORE,
    OPERATIONS,
    /** Each key of the trace, with what it ends as. */
    AFTER;

    Path in(Path folder) {
      return folder.resolve(name());
    }
  }

  private static final int HEADER_BYTES = 1 + Integer.BYTES + 2 * Long.BYTES;
  private static final int BLOCK_BYTES = 1 << 18;
  private static final List<Action> ACTIONS = List.of(Action.values());

  private final FileChannel file;
  private final ByteBuffer block = ByteBuffer.allocateDirect(BLOCK_BYTES).limit(0);
  private final UnsafeBuffer bytes = new UnsafeBuffer(block);
  private long unread;
  private Action action = Action.READ;
  private int keyStart;
  private int keySize;
  private long expected;
  private long written;

  public OperationFile(Path folder, Kind kind) throws IOException {
    this(kind.in(folder));
  }

  OperationFile(Path path) throws IOException {
    file = FileChannel.open(path);
    unread = file.size();
  }

  static void write(DataOutputStream out, Action action, byte[] key, long expected, long written)
      throws IOException {
    out.write(
        ByteBuffer.allocate(HEADER_BYTES + key.length)
            .put((byte) ACTIONS.indexOf(action))
            .putInt(key.length)
            .putLong(expected)
            .putLong(written)
            .put(key)
            .array());
  }

  public boolean hasNext() {
    return block.hasRemaining() || unread > 0;
  }

  /** Moves on. Returns the nanoseconds that reading the file took, which is mostly none. */
  public long next() {
    long reading = unread > 0 && block.remaining() < HEADER_BYTES + Limits.KEY_BYTES ? refill() : 0;
    action = ACTIONS.get(block.get());
    keySize = block.getInt();
    expected = block.getLong();
    written = block.getLong();
    keyStart = block.position();
    block.position(keyStart + keySize);
    return reading;
  }

  public Action action() {
    return action;
  }

  public int keySize() {
    return keySize;
  }

  public void copyKeyTo(MutableDirectBuffer key) {
    key.putBytes(0, bytes, keyStart, keySize);
  }

  public byte[] key() {
    byte[] key = new byte[keySize];
    bytes.getBytes(keyStart, key);
    return key;
  }

  /** The {@link ValueId} of what the key holds before this operation. */
  public long expected() {
    return expected;
  }

  /** The {@link ValueId} of what this operation writes. */
  public long written() {
    return written;
  }

  @Override
  public void close() {
    try {
      file.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private long refill() {
    long start = System.nanoTime();
    block.compact();
    try {
      while (unread > 0 && block.hasRemaining()) {
        int count = file.read(block);
        if (count < 0) {
          throw new EOFException("the trace's operation file has been cut short");
        }
        unread -= count;
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    block.flip();
    return System.nanoTime() - start;
  }
}

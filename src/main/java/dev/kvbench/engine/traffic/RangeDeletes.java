package dev.kvbench.engine.traffic;

import dev.kvbench.data.Keys;
import dev.kvbench.store.Cursor;
import dev.kvbench.store.Store;
import dev.kvbench.store.Writer;
import org.agrona.DirectBuffer;
import org.agrona.ExpandableArrayBuffer;
import org.jspecify.annotations.Nullable;

/** Deletes ranges of keys, with the library's own call or else one key after another. */
final class RangeDeletes implements AutoCloseable {

  private final Store store;
  private final Keys.Expected from;
  private final Keys.Expected to;
  private final ExpandableArrayBuffer found = new ExpandableArrayBuffer();
  private @Nullable Cursor cursor;

  RangeDeletes(Store store, Keys keys) {
    this.store = store;
    this.from = keys.new Expected();
    this.to = keys.new Expected();
  }

  void delete(Writer writer, long firstId, long lastId) {
    DirectBuffer start = from.of(firstId);
    DirectBuffer end = to.absent(lastId);
    if (writer.deleteRange(start, end)) {
      return;
    }
    // The keys are collected first, since not every cursor survives a change.
    for (int at = 0, length = collect(start, end);
        at < length;
        at += Integer.BYTES + found.getInt(at)) {
      writer.key(found.getInt(at)).putBytes(0, found, at + Integer.BYTES, found.getInt(at));
      writer.delete();
    }
  }

  @Override
  public void close() {
    if (cursor != null) {
      cursor.close();
    }
  }

  /** Puts each key into {@link #found}, after its size. Returns the bytes that they take. */
  private int collect(DirectBuffer start, DirectBuffer end) {
    if (cursor == null) {
      cursor = store.cursor();
    }
    cursor.refresh();
    cursor.target(start.capacity()).putBytes(0, start, 0, start.capacity());
    int length = 0;
    for (boolean more = cursor.seek(); more; more = cursor.next()) {
      DirectBuffer key = cursor.key();
      if (!isBefore(key, end)) {
        cursor.endWalk();
        break;
      }
      found.putInt(length, key.capacity());
      found.putBytes(length + Integer.BYTES, key, 0, key.capacity());
      length += Integer.BYTES + key.capacity();
    }
    return length;
  }

  /** A buffer's own comparison takes bytes as signed. */
  private static boolean isBefore(DirectBuffer key, DirectBuffer end) {
    for (int at = 0; at < Math.min(key.capacity(), end.capacity()); at++) {
      if (key.getByte(at) != end.getByte(at)) {
        return Byte.compareUnsigned(key.getByte(at), end.getByte(at)) < 0;
      }
    }
    return key.capacity() < end.capacity();
  }
}

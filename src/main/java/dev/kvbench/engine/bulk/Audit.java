package dev.kvbench.engine.bulk;

import dev.kvbench.data.Generator;
import dev.kvbench.engine.VerificationException;
import dev.kvbench.store.Cursor;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import org.agrona.DirectBuffer;

/** Compares every byte in a store with the generator's. Never timed. */
final class Audit {
  private final Generator data;
  private final Entry expected;

  Audit(Generator data) {
    this.data = data;
    this.expected = new Entry(data);
  }

  void byScan(Store store, Direction direction) {
    long count = 0;
    try (Cursor cursor = store.cursor()) {
      for (boolean more = direction.start(cursor); more; more = direction.step(cursor)) {
        if (count == data.entries()) {
          throw new VerificationException("a scan went on past the last of " + count + " entries");
        }
        long rank = direction.rankAt(count++, data.entries());
        if (firstDifference(expected.key(rank), cursor.key()) >= 0) {
          throw new VerificationException(
              "a scan met another key in place of entry "
                  + rank
                  + ": one is missing, altered or out of order");
        }
        checkValue(rank, cursor.value());
      }
    }
    if (count != data.entries()) {
      throw new VerificationException(
          "a scan ended after " + count + " of " + data.entries() + " entries");
    }
  }

  void byKey(Reader reader) {
    for (long rank = 0; rank < data.entries(); rank++) {
      data.keys().write(rank, reader.key(data.keys().sizeOf(rank)));
      DirectBuffer value = reader.get();
      if (value == null) {
        throw new VerificationException("entry " + rank + " is missing");
      }
      checkValue(rank, value);
    }
  }

  private void checkValue(long rank, DirectBuffer actual) {
    int at = firstDifference(expected.value(rank), actual);
    if (at >= 0) {
      throw new VerificationException("the value of entry " + rank + " is wrong at byte " + at);
    }
  }

  private static int firstDifference(DirectBuffer a, DirectBuffer b) {
    int shared = Math.min(a.capacity(), b.capacity());
    int at = 0;
    while (at + Long.BYTES <= shared && a.getLong(at) == b.getLong(at)) {
      at += Long.BYTES;
    }
    while (at < shared && a.getByte(at) == b.getByte(at)) {
      at++;
    }
    return at == a.capacity() && at == b.capacity() ? -1 : at;
  }
}

package dev.kvbench.engine.bulk;

import dev.kvbench.data.Generator;
import dev.kvbench.data.Values;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** The entry that a store ought to return, generated into reused buffers. */
final class Entry {
  private final Generator data;
  private final UnsafeBuffer key;
  private final Values.Expected value;

  Entry(Generator data) {
    this.data = data;
    this.key = new UnsafeBuffer(new byte[data.keys().size()]);
    this.value = data.values().new Expected();
  }

  DirectBuffer key(long rank) {
    data.keys().write(rank, key);
    return key;
  }

  DirectBuffer value(long rank) {
    return value.of(rank, 0);
  }
}

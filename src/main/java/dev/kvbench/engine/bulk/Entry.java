package dev.kvbench.engine.bulk;

import dev.kvbench.data.Generator;
import dev.kvbench.data.Keys;
import dev.kvbench.data.Values;
import org.agrona.DirectBuffer;

/** The entry that a store ought to return, generated into reused buffers. */
final class Entry {
  private final Keys.Expected key;
  private final Values.Expected value;

  Entry(Generator data) {
    this.key = data.keys().new Expected();
    this.value = data.values().new Expected();
  }

  DirectBuffer key(long rank) {
    return key.of(rank);
  }

  DirectBuffer value(long rank) {
    return value.of(rank, 0);
  }
}

package dev.kvbench.store;

import java.util.ArrayList;
import java.util.List;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.jspecify.annotations.Nullable;

/** A batch of plain lookups. Each is made when its value is asked for, so no value is copied. */
final class LoopingBatchReader implements BatchReader {

  private final Reader reader;
  private final List<DirectSlot> keys = new ArrayList<>();

  LoopingBatchReader(Reader reader) {
    this.reader = reader;
  }

  @Override
  public MutableDirectBuffer key(int place, int length) {
    if (place == keys.size()) {
      keys.add(new DirectSlot());
    }
    return keys.get(place).reuse(length);
  }

  @Override
  public void fetch(int count) {
    reader.refresh();
  }

  @Override
  public @Nullable DirectBuffer value(int place) {
    DirectBuffer key = keys.get(place).buffer();
    reader.key(key.capacity()).putBytes(0, key, 0, key.capacity());
    return reader.get();
  }

  @Override
  public void close() {
    reader.close();
  }
}

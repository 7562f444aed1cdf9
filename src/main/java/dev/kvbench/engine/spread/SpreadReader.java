package dev.kvbench.engine.spread;

import com.google.common.collect.Lists;
import dev.kvbench.store.Reader;
import java.util.List;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.jspecify.annotations.Nullable;

/** Looks a key up in its instance. Only an instance that is read takes a fresh view. */
final class SpreadReader implements Reader {
  private final List<Reader> readers;
  private final KeySlot key = new KeySlot();
  private final long[] views;
  private long view;

  SpreadReader(List<Reader> readers) {
    this.readers = readers;
    this.views = new long[readers.size()];
  }

  @Override
  public MutableDirectBuffer key(int length) {
    return key.reuse(length);
  }

  @Override
  public @Nullable DirectBuffer get() {
    int place = key.placeAmong(views.length);
    Reader reader = readers.get(place);
    if (views[place] != view) {
      views[place] = view;
      reader.refresh();
    }
    key.copyTo(reader.key(key.length()));
    return reader.get();
  }

  @Override
  public void refresh() {
    view++;
  }

  @Override
  public void close() {
    SpreadStore.closeAll(Lists.transform(readers, reader -> reader::close));
  }
}

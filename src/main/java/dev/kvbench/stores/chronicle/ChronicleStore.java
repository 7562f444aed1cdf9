package dev.kvbench.stores.chronicle;

import dev.kvbench.store.HeapSlot;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import dev.kvbench.store.Writer;
import net.openhft.chronicle.map.ChronicleMap;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.jspecify.annotations.Nullable;

/** An open Chronicle Map. */
final class ChronicleStore implements Store {
  private final ChronicleMap<byte[], byte[]> map;

  ChronicleStore(ChronicleMap<byte[], byte[]> map) {
    this.map = map;
  }

  @Override
  public Reader reader() {
    return new ChronicleReader();
  }

  @Override
  public Writer writer() {
    return new ChronicleWriter();
  }

  @Override
  public void close() {
    map.close();
  }

  private final class ChronicleReader implements Reader {
    private final HeapSlot key = new HeapSlot();
    private final HeapSlot value = new HeapSlot();

    @Override
    public MutableDirectBuffer key(int length) {
      return key.reuse(length);
    }

    @Override
    public @Nullable DirectBuffer get() {
      byte[] found = map.getUsing(key.array(), value.array());
      return found == null ? null : value.show(found);
    }
  }

  private final class ChronicleWriter implements Writer {
    private final HeapSlot key = new HeapSlot();
    private final HeapSlot value = new HeapSlot();

    @Override
    public MutableDirectBuffer key(int length) {
      return key.reuse(length);
    }

    @Override
    public MutableDirectBuffer value(int length) {
      return value.reuse(length);
    }

    @Override
    public void put() {
      map.put(key.array(), value.array());
    }

    @Override
    public void delete() {
      map.remove(key.array());
    }

    @Override
    public void commit() {
      // Each put is already in the shared mapping.
    }
  }
}

package dev.kvbench.stores.chronicle;

import net.openhft.chronicle.bytes.BytesStore;
import net.openhft.chronicle.bytes.RandomDataInput;
import net.openhft.chronicle.hash.AbstractData;
import net.openhft.chronicle.hash.Data;
import net.openhft.chronicle.hash.serialization.DataAccess;
import net.openhft.chronicle.wire.WireIn;
import net.openhft.chronicle.wire.WireOut;
import org.jspecify.annotations.Nullable;

/**
 * Shows an array to the map. The stock access wraps it anew in every call, which allocates; this
 * one keeps the wrapper while the array is the same. A map's header names this class.
 */
public final class ReusedArrayAccess extends AbstractData<byte[]> implements DataAccess<byte[]> {
  private transient byte[] array = new byte[0];
  private transient BytesStore<?, byte[]> wrapper = BytesStore.wrap(array);

  @Override
  public Data<byte[]> getData(byte[] instance) {
    if (instance != array) {
      array = instance;
      wrapper = BytesStore.wrap(instance);
    }
    return this;
  }

  @Override
  public RandomDataInput bytes() {
    return wrapper;
  }

  @Override
  public long offset() {
    return 0;
  }

  @Override
  public long size() {
    return array.length;
  }

  @Override
  public byte[] get() {
    return array;
  }

  @Override
  public byte[] getUsing(byte @Nullable [] using) {
    return array.clone();
  }

  @Override
  public void uninit() {}

  @Override
  public DataAccess<byte[]> copy() {
    return new ReusedArrayAccess();
  }

  @Override
  public void writeMarshallable(WireOut header) {}

  @Override
  public void readMarshallable(WireIn header) {}
}

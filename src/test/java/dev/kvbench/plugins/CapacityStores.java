package dev.kvbench.plugins;

import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import dev.kvbench.store.StoreConfig;
import dev.kvbench.stores.lmdb.lmdbjava.AgronaProvider;
import java.nio.file.Path;
import org.agrona.DirectBuffer;
import org.agrona.UnsafeApi;

/** LMDB with a known cost added to each lookup. */
public abstract class CapacityStores extends Wrapper {
  CapacityStores(String id) {
    super(id, new AgronaProvider());
  }

  /** A lookup takes 100 µs, and the store stalls for 12 ms in every 250 ms. */
  public static final class Stalls extends CapacityStores {
    public static final long SERVICE_NANOS = 100_000;
    public static final long STALL_NANOS = 12_000_000;
    public static final long PERIOD_NANOS = 250_000_000;

    public Stalls() {
      super("stalls");
    }

    /** When a lookup ends that starts at this time. */
    public static long endOf(long start) {
      return start + Math.max(0, STALL_NANOS - Math.floorMod(start, PERIOD_NANOS)) + SERVICE_NANOS;
    }

    @Override
    DirectBuffer get(Reader real) {
      long end = endOf(System.nanoTime());
      DirectBuffer value = real.get();
      while (System.nanoTime() - end < 0) {
        Thread.onSpinWait();
      }
      return value;
    }
  }

  /** Each lookup takes 1 KiB of native memory, and never frees it. */
  public static final class LeaksNativeMemory extends CapacityStores {
    public static final int BYTES = 1_024;

    public LeaksNativeMemory() {
      super("leaks");
    }

    @Override
    DirectBuffer get(Reader real) {
      UnsafeApi.setMemory(UnsafeApi.allocateMemory(BYTES), BYTES, (byte) 1);
      return real.get();
    }
  }

  abstract DirectBuffer get(Reader real);

  @Override
  Store wrap(Store store, Path directory, StoreConfig config) {
    return changing(
        Store.class,
        store,
        "reader",
        opening -> {
          Reader real = (Reader) opening.call();
          return changing(Reader.class, real, "get", unused -> get(real));
        });
  }
}

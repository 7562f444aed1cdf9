package dev.kvbench.plugins;

import dev.kvbench.model.Resources;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import dev.kvbench.store.StoreConfig;
import dev.kvbench.stores.lmdb.lmdbjava.AgronaProvider;
import java.nio.file.Path;
import java.util.function.ToIntFunction;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;

/** LMDB with lookups that take a known share longer, and the same code with no delay. */
public abstract class SlowedStores extends Wrapper {
  private static final int LOOKUPS_PER_DELAY = 256;

  /** A longer gap means that the worker was parked, which is no work to be slowed. */
  private static final long LONGEST_NANOS = 10_000_000;

  private final ToIntFunction<StoreConfig> percentOf;

  SlowedStores(String id, int percent) {
    this(id, config -> percent);
  }

  SlowedStores(String id, ToIntFunction<StoreConfig> percentOf) {
    super(id, new AgronaProvider());
    this.percentOf = percentOf;
  }

  public static final class Plain extends SlowedStores {
    public Plain() {
      super("plain", 0);
    }
  }

  public static final class Slowed extends SlowedStores {
    public Slowed() {
      super("slowed", 5);
    }
  }

  /** It takes its percentage from its jar, so that two jars are two builds of one store. */
  public static final class Built extends SlowedStores {
    public Built() {
      super("built", Integer.parseInt(Resources.text(Built.class, "/slowdown").strip()));
    }
  }

  @Override
  Store wrap(Store store, Path directory, StoreConfig config) {
    return changing(
        Store.class,
        store,
        "reader",
        real -> slowed((Reader) real.call(), percentOf.applyAsInt(config)));
  }

  private static Reader slowed(Reader real, int percent) {
    return new Reader() {
      private long since = System.nanoTime();
      private int lookups;

      @Override
      public MutableDirectBuffer key(int length) {
        return real.key(length);
      }

      @Override
      public DirectBuffer get() {
        if (++lookups % LOOKUPS_PER_DELAY == 0) {
          long now = System.nanoTime();
          long until = now + (now - since > LONGEST_NANOS ? 0 : (now - since) * percent / 100);
          do {
            since = System.nanoTime();
          } while (since < until);
        }
        return real.get();
      }

      @Override
      public void close() {
        real.close();
      }
    };
  }
}

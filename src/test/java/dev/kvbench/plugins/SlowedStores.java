package dev.kvbench.plugins;

import dev.kvbench.model.Resources;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import dev.kvbench.store.StoreConfig;
import dev.kvbench.stores.lmdb.lmdbjava.AgronaProvider;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Path;
import java.util.function.ToIntFunction;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;

/**
 * LMDB whose reading thread takes a known share longer for all its work, and the same code with no
 * delay.
 */
public abstract class SlowedStores extends Wrapper {
  private static final int LOOKUPS_PER_DELAY = 256;

  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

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
      // CPU time leaves out the time in which the worker was parked, or held up by the machine.
      private long since = THREADS.getCurrentThreadCpuTime();
      private long overrun;
      private int lookups;

      @Override
      public MutableDirectBuffer key(int length) {
        return real.key(length);
      }

      @Override
      public DirectBuffer get() {
        if (++lookups % LOOKUPS_PER_DELAY == 0) {
          long now = THREADS.getCurrentThreadCpuTime();
          long until = now + (now - since) * percent / 100 - overrun;
          do {
            since = THREADS.getCurrentThreadCpuTime();
          } while (since < until);
          overrun = since - until;
        }
        return real.get();
      }

      @Override
      public void refresh() {
        real.refresh();
      }

      @Override
      public void close() {
        real.close();
      }
    };
  }
}

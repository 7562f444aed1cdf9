package dev.kvbench.plugins;

import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import dev.kvbench.store.StoreConfig;
import dev.kvbench.store.Writer;
import dev.kvbench.stores.lmdb.lmdbjava.AgronaProvider;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;

/** LMDB with one known cause of slow calls each, and the same code with none. */
public abstract class DelayedStores extends Wrapper {

  private static final long MILLI = 1_000_000;

  private long due = System.nanoTime();

  DelayedStores(String id) {
    super(id, new AgronaProvider());
  }

  public static final class Undelayed extends DelayedStores {
    public Undelayed() {
      super("undelayed");
    }

    @Override
    void beforeLookup() {
      blockFor(0, 100 * MILLI);
    }
  }

  /** It blocks for 20 ms of every 100, so that all work takes 1.25 times as long. */
  public static final class Timer extends DelayedStores {
    public Timer() {
      super("timer");
    }

    @Override
    void beforeLookup() {
      blockFor(20 * MILLI, 100 * MILLI);
    }
  }

  /** It blocks for 300 ms in every 20 s. */
  public static final class RareStall extends DelayedStores {
    public RareStall() {
      super("rare-stall");
    }

    @Override
    void beforeLookup() {
      blockFor(300 * MILLI, 20_000 * MILLI);
    }
  }

  /** A commit takes 3 ms. */
  public static final class SlowCommit extends DelayedStores {
    public SlowCommit() {
      super("slow-commit");
    }

    @Override
    Store wrap(Store store, Path directory, StoreConfig config) {
      return changing(
          Store.class,
          store,
          "writer",
          writer ->
              changing(
                  Writer.class,
                  writer.call(),
                  "commit",
                  commit -> {
                    long end = System.nanoTime() + 3 * MILLI;
                    commit.call();
                    sleepUntil(end);
                    return null;
                  }));
    }
  }

  /** Each lookup of traffic makes 100 KB of small objects, which live for 500 lookups. */
  public static final class Garbage extends DelayedStores {
    private final byte[][][] kept = new byte[500][][];
    private int next;

    public Garbage() {
      super("garbage");
    }

    @Override
    void beforeView() {
      next = (next + 1) % kept.length;
      kept[next] = new byte[1_000][80];
    }
  }

  /** It keeps two threads busy for each core while it is open. */
  public static final class TakesEveryCore extends DelayedStores {
    public TakesEveryCore() {
      super("takes-every-core");
    }

    @Override
    Store wrap(Store store, Path directory, StoreConfig config) {
      AtomicBoolean open = new AtomicBoolean(config.serving());
      for (int count = 0; count < 2 * Runtime.getRuntime().availableProcessors(); count++) {
        Thread thread =
            new Thread(
                () -> {
                  while (open.get()) {
                    Thread.onSpinWait();
                  }
                });
        thread.setDaemon(true);
        thread.start();
      }
      return changing(
          Store.class,
          store,
          "close",
          close -> {
            open.set(false);
            return close.call();
          });
    }
  }

  void beforeLookup() {}

  void beforeView() {}

  @Override
  Store wrap(Store store, Path directory, StoreConfig config) {
    return changing(Store.class, store, "reader", real -> delayed((Reader) real.call()));
  }

  /** Like a scheduled task, it is due at once after its process was stopped for a period. */
  void blockFor(long nanos, long period) {
    long now = System.nanoTime();
    if (now - due >= 0) {
      due = now + period;
      sleepUntil(now + nanos);
    }
  }

  private static void sleepUntil(long end) {
    for (long left = end - System.nanoTime(); left > 0; left = end - System.nanoTime()) {
      LockSupport.parkNanos(left);
    }
  }

  /** It is written out, because a proxy's garbage would be a second cause. */
  private Reader delayed(Reader real) {
    return new Reader() {
      @Override
      public MutableDirectBuffer key(int length) {
        return real.key(length);
      }

      @Override
      public DirectBuffer get() {
        beforeLookup();
        return real.get();
      }

      @Override
      public void refresh() {
        beforeView();
        real.refresh();
      }

      @Override
      public void close() {
        real.close();
      }
    };
  }
}

package dev.kvbench.stores.xodus;

import dev.kvbench.store.Cursor;
import dev.kvbench.store.HeapSlot;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import dev.kvbench.store.Writer;
import java.util.Map;
import jetbrains.exodus.ArrayByteIterable;
import jetbrains.exodus.ByteIterable;
import jetbrains.exodus.env.Environment;
import jetbrains.exodus.env.EnvironmentConfig;
import jetbrains.exodus.env.EnvironmentImpl;
import jetbrains.exodus.env.StoreConfig;
import jetbrains.exodus.env.Transaction;
import jetbrains.exodus.gc.GarbageCollector;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** An open Xodus environment. */
final class XodusStore implements Store {
  private final Environment env;
  private final jetbrains.exodus.env.Store store;

  XodusStore(Environment env, boolean prefixing) {
    StoreConfig tree =
        prefixing ? StoreConfig.WITHOUT_DUPLICATES_WITH_PREFIXING : StoreConfig.WITHOUT_DUPLICATES;
    this.env = env;
    this.store = env.computeInTransaction(txn -> env.openStore("entries", tree, txn));
  }

  @Override
  public Reader reader() {
    return new XodusReader();
  }

  @Override
  public Cursor cursor() {
    return new XodusCursor();
  }

  @Override
  public Writer writer() {
    return new XodusWriter(false);
  }

  @Override
  public Writer appender() {
    return new XodusWriter(true);
  }

  /** Runs the garbage collector, without its pauses, until a run finds nothing to move. */
  @Override
  public void settle() {
    EnvironmentImpl internals = (EnvironmentImpl) env;
    GarbageCollector collector = internals.getGC();
    EnvironmentConfig settings = env.getEnvironmentConfig();
    int pause = settings.getGcRunPeriod();
    settings.setGcRunPeriod(0);
    // Entries that leave every file half empty would be moved for ever.
    long allMovedOnce = internals.getLog().getHighAddress() + internals.getLog().getDiskUsage();
    long logEnd;
    do {
      logEnd = internals.getLog().getHighAddress();
      // Unlike gc(), this queues a run without waiting for open readers to move on.
      collector.resume();
      collector.waitForPendingGC();
    } while (internals.getLog().getHighAddress() != logEnd && logEnd < allMovedOnce);
    settings.setGcRunPeriod(pause);
  }

  @Override
  public Map<String, String> effectiveSettings() {
    EnvironmentConfig settings = env.getEnvironmentConfig();
    return Map.of(
        "treeMaxPageSize",
        String.valueOf(settings.getTreeMaxPageSize()),
        "gcStartIn",
        String.valueOf(settings.getGcStartIn()),
        "gcMinUtilization",
        String.valueOf(settings.getGcMinUtilization()),
        "logDurableWrite",
        String.valueOf(settings.getLogDurableWrite()));
  }

  @Override
  public void close() {
    env.close();
  }

  private static ByteIterable iterable(HeapSlot slot) {
    return new ArrayByteIterable(slot.array());
  }

  /** The array behind an iterable may be longer than its content. */
  private static DirectBuffer show(ByteIterable bytes, UnsafeBuffer view) {
    view.wrap(bytes.getBytesUnsafe(), 0, bytes.getLength());
    return view;
  }

  private final class XodusReader implements Reader {
    private final HeapSlot key = new HeapSlot();
    private final UnsafeBuffer value = new UnsafeBuffer();
    private Transaction txn = env.beginReadonlyTransaction();

    @Override
    public MutableDirectBuffer key(int length) {
      return key.reuse(length);
    }

    @Override
    public @Nullable DirectBuffer get() {
      ByteIterable found = store.get(txn, iterable(key));
      return found == null ? null : show(found, value);
    }

    @Override
    public void refresh() {
      txn.abort();
      txn = env.beginReadonlyTransaction();
    }

    @Override
    public void close() {
      txn.abort();
    }
  }

  private final class XodusCursor implements Cursor {
    private Transaction txn = env.beginReadonlyTransaction();
    private final HeapSlot target = new HeapSlot();
    private final UnsafeBuffer key = new UnsafeBuffer();
    private final UnsafeBuffer value = new UnsafeBuffer();
    private jetbrains.exodus.env.Cursor cursor = store.openCursor(txn);

    @Override
    public boolean first() {
      return restart().getNext();
    }

    @Override
    public boolean next() {
      return cursor.getNext();
    }

    @Override
    public boolean last() {
      return restart().getLast();
    }

    @Override
    public boolean previous() {
      return cursor.getPrev();
    }

    @Override
    public MutableDirectBuffer target(int length) {
      return target.reuse(length);
    }

    @Override
    public boolean seek() {
      return cursor.getSearchKeyRange(iterable(target)) != null;
    }

    @Override
    public void refresh() {
      cursor.close();
      txn.abort();
      txn = env.beginReadonlyTransaction();
      cursor = store.openCursor(txn);
    }

    @Override
    public DirectBuffer key() {
      return show(cursor.getKey(), key);
    }

    @Override
    public DirectBuffer value() {
      return show(cursor.getValue(), value);
    }

    @Override
    public void close() {
      cursor.close();
      txn.abort();
    }

    /** Only a new cursor stands before the first entry. */
    private jetbrains.exodus.env.Cursor restart() {
      cursor.close();
      cursor = store.openCursor(txn);
      return cursor;
    }
  }

  /** A transaction keeps the arrays it is given, so each entry gets new ones. */
  private final class XodusWriter implements Writer {
    private final boolean ascending;
    private @Nullable Transaction txn;
    private final HeapSlot key = new HeapSlot();
    private final HeapSlot value = new HeapSlot();

    XodusWriter(boolean ascending) {
      this.ascending = ascending;
    }

    @Override
    public MutableDirectBuffer key(int length) {
      return key.fresh(length);
    }

    @Override
    public MutableDirectBuffer value(int length) {
      return value.fresh(length);
    }

    @Override
    public void put() {
      if (ascending) {
        store.putRight(txn(), iterable(key), iterable(value));
      } else {
        store.put(txn(), iterable(key), iterable(value));
      }
    }

    @Override
    public void delete() {
      store.delete(txn(), iterable(key));
    }

    @Override
    public void commit() {
      if (txn != null && !txn.commit()) {
        throw new IllegalStateException("another transaction got ahead of an exclusive one");
      }
      txn = null;
    }

    @Override
    public void close() {
      if (txn != null) {
        txn.abort();
      }
    }

    /** One for each commit: a transaction that stayed open would lock the garbage collector out. */
    private Transaction txn() {
      if (txn == null) {
        txn = env.beginExclusiveTransaction();
      }
      return txn;
    }
  }
}

package dev.kvbench.stores.je;

import static java.util.Objects.requireNonNull;

import com.sleepycat.je.CheckpointConfig;
import com.sleepycat.je.CursorConfig;
import com.sleepycat.je.Database;
import com.sleepycat.je.DatabaseConfig;
import com.sleepycat.je.DatabaseEntry;
import com.sleepycat.je.DbInternal;
import com.sleepycat.je.Environment;
import com.sleepycat.je.EnvironmentConfig;
import com.sleepycat.je.Get;
import com.sleepycat.je.LockMode;
import com.sleepycat.je.Put;
import com.sleepycat.je.ReadOptions;
import com.sleepycat.je.Transaction;
import com.sleepycat.je.cleaner.Cleaner;
import com.sleepycat.je.cleaner.FileProcessor;
import dev.kvbench.store.Cursor;
import dev.kvbench.store.HeapSlot;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import dev.kvbench.store.Writer;
import dev.kvbench.stores.PrivateFields;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.jspecify.annotations.Nullable;

/** An open Berkeley DB JE environment. */
final class JeStore implements Store {
  private static final ReadOptions NO_LOCKS = LockMode.READ_UNCOMMITTED.toReadOptions();

  /**
   * An ordinary cursor is copied before each move, so that it keeps its place if the move fails.
   */
  private static final CursorConfig NON_STICKY = new CursorConfig().setNonSticky(true);

  private final Environment env;
  private final Database db;
  private final DatabaseConfig config;

  JeStore(Environment env, DatabaseConfig config) {
    this.env = env;
    this.config = config;
    this.db = env.openDatabase(null, "entries", config);
  }

  @Override
  public Reader reader() {
    return new JeReader();
  }

  @Override
  public Cursor cursor() {
    return new JeCursor();
  }

  @Override
  public Writer writer() {
    return new JeWriter();
  }

  /** The cleaner's files are deleted only after a checkpoint. Closing makes one too. */
  @Override
  public void settle() {
    if (config.getDeferredWrite()) {
      db.sync();
    }
    env.compress();
    CheckpointConfig forced = new CheckpointConfig().setForce(true);
    // cleanLog() passes over a file that the cleaner thread has begun, and closing abandons it.
    synchronized (cleanerThread()) {
      // The cleaner leaves alone every file that recovery from the last checkpoint would need.
      env.checkpoint(forced);
      if (env.cleanLog() > 0) {
        env.checkpoint(forced);
      }
    }
  }

  @Override
  public Map<String, String> effectiveSettings() {
    EnvironmentConfig settings = env.getConfig();
    return Stream.of(
            EnvironmentConfig.MAX_MEMORY,
            EnvironmentConfig.NODE_MAX_ENTRIES,
            EnvironmentConfig.LOCK_N_LOCK_TABLES,
            EnvironmentConfig.CLEANER_MIN_UTILIZATION,
            EnvironmentConfig.ENV_IS_TRANSACTIONAL)
        .collect(Collectors.toMap(name -> name, settings::getConfigParam));
  }

  @Override
  public void close() {
    db.close();
    env.close();
  }

  /** No public call waits for JE's one cleaner thread. It holds its own monitor while it cleans. */
  private FileProcessor cleanerThread() {
    Cleaner cleaner = DbInternal.getNonNullEnvImpl(env).getCleaner();
    return ((FileProcessor[]) requireNonNull(PrivateFields.read(cleaner, "threads")))[0];
  }

  private final class JeReader implements Reader {
    private final HeapSlot key = new HeapSlot();
    private final HeapSlot value = new HeapSlot();
    private final DatabaseEntry keyEntry = new DatabaseEntry();
    private final DatabaseEntry valueEntry = new DatabaseEntry();

    @Override
    public MutableDirectBuffer key(int length) {
      return key.reuse(length);
    }

    @Override
    public @Nullable DirectBuffer get() {
      keyEntry.setData(key.array());
      return db.get(null, keyEntry, valueEntry, Get.SEARCH, NO_LOCKS) == null
          ? null
          : value.show(valueEntry.getData());
    }
  }

  private final class JeCursor implements Cursor {
    private final com.sleepycat.je.Cursor cursor = db.openCursor(null, NON_STICKY);
    private final HeapSlot target = new HeapSlot();
    private final HeapSlot key = new HeapSlot();
    private final HeapSlot value = new HeapSlot();
    private final DatabaseEntry keyEntry = new DatabaseEntry();
    private final DatabaseEntry valueEntry = new DatabaseEntry();

    @Override
    public boolean first() {
      return move(Get.FIRST);
    }

    @Override
    public boolean next() {
      return move(Get.NEXT);
    }

    @Override
    public boolean last() {
      return move(Get.LAST);
    }

    @Override
    public boolean previous() {
      return move(Get.PREV);
    }

    @Override
    public MutableDirectBuffer target(int length) {
      return target.reuse(length);
    }

    @Override
    public boolean seek() {
      keyEntry.setData(target.array());
      return move(Get.SEARCH_GTE);
    }

    /** JE has no snapshots, so a cursor always sees the latest changes. */
    @Override
    public void refresh() {}

    @Override
    public DirectBuffer key() {
      return key.show(keyEntry.getData());
    }

    @Override
    public DirectBuffer value() {
      return value.show(valueEntry.getData());
    }

    @Override
    public void close() {
      cursor.close();
    }

    private boolean move(Get how) {
      return cursor.get(keyEntry, valueEntry, how, NO_LOCKS) != null;
    }
  }

  private final class JeWriter implements Writer {
    private final HeapSlot key = new HeapSlot();
    private final HeapSlot value = new HeapSlot();
    private final DatabaseEntry keyEntry = new DatabaseEntry();
    private final DatabaseEntry valueEntry = new DatabaseEntry();
    private @Nullable Transaction txn;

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
      keyEntry.setData(key.array());
      valueEntry.setData(value.array());
      db.put(txn(), keyEntry, valueEntry, Put.OVERWRITE, null);
    }

    @Override
    public void delete() {
      keyEntry.setData(key.array());
      db.delete(txn(), keyEntry, null);
    }

    @Override
    public void commit() {
      if (txn != null) {
        txn.commit();
        txn = null;
      }
    }

    @Override
    public void close() {
      if (txn != null) {
        txn.abort();
      }
    }

    private @Nullable Transaction txn() {
      if (txn == null && config.getTransactional()) {
        txn = env.beginTransaction(null, null);
      }
      return txn;
    }
  }
}

package dev.kvbench.engine.traffic;

import dev.kvbench.engine.spread.SpreadStore;
import dev.kvbench.model.Capability;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.spec.Action;
import dev.kvbench.spec.Traffic;
import dev.kvbench.store.Store;
import dev.kvbench.store.Writer;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * One thread's writer on a store that takes one writer at a time. It holds a lock from its first
 * change to its commit, as a service would have to, so the wait for the lock counts as latency.
 */
final class LockedWriter implements Writer {

  private final Store store;
  private final Lock lock;
  private final boolean staysOpen;
  private @Nullable Writer writer;
  private boolean locked;
  private long waitedNanos;

  private LockedWriter(Store store, Lock lock, boolean staysOpen) {
    this.store = store;
    this.lock = lock;
    this.staysOpen = staysOpen;
  }

  /** Opens a writer for each thread, behind one lock if the store needs that. */
  static Supplier<Writer> whereNeeded(Store store, StoreFacts facts, Traffic traffic) {
    if (traffic.writingThreads() < 2 || facts.has(Capability.CONCURRENT_WRITERS)) {
      return store::writer;
    }
    // Each instance has its own lock, unless a commit would need several, which could deadlock.
    if (store instanceof SpreadStore spread
        && traffic.batchSize() == 1
        && !traffic.mix().has(Action.DELETE_RANGE)) {
      return spread.writers(instance -> whereNeeded(instance, facts, traffic));
    }
    Lock lock = new ReentrantLock();
    return () -> new LockedWriter(store, lock, facts.has(Capability.WRITER_PER_THREAD));
  }

  /** How long it last waited for the lock; 0 if it has been asked since. */
  long takeWait() {
    long waited = waitedNanos;
    waitedNanos = 0;
    return waited;
  }

  @Override
  public MutableDirectBuffer key(int length) {
    return begin().key(length);
  }

  @Override
  public MutableDirectBuffer value(int length) {
    return begin().value(length);
  }

  @Override
  public void put() {
    begin().put();
  }

  @Override
  public void delete() {
    begin().delete();
  }

  @Override
  public boolean deleteRange(DirectBuffer from, DirectBuffer to) {
    return begin().deleteRange(from, to);
  }

  @Override
  public void commit() {
    begin().commit();
    if (staysOpen) {
      unlock();
    } else {
      close();
    }
  }

  @Override
  public void close() {
    try {
      if (writer != null) {
        writer.close();
      }
    } finally {
      writer = null;
      unlock();
    }
  }

  @SuppressWarnings("LockNotBeforeTry") // It is held until the commit.
  private Writer begin() {
    if (!locked) {
      waitedNanos = 0;
      if (!lock.tryLock()) {
        long start = System.nanoTime();
        lock.lock();
        waitedNanos = System.nanoTime() - start;
      }
      locked = true;
    }
    if (writer == null) {
      writer = store.writer();
    }
    return writer;
  }

  private void unlock() {
    if (locked) {
      locked = false;
      lock.unlock();
    }
  }
}

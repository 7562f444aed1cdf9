package dev.kvbench.stores.leveldb;

import org.iq80.leveldb.DB;

/**
 * Holds compactions back until the first write. LevelDB merges tables that lookups often pass
 * through. That would happen during the untimed check, and give it a compaction that no figure
 * counts and no other store gets. It stops the one background thread of the process, so instances
 * must share this.
 */
final class ReadCompactions {
  private final DB db;
  private boolean allowed;
  private boolean suspended;

  ReadCompactions(DB db, boolean allowed) {
    this.db = db;
    this.allowed = allowed;
  }

  synchronized void beforeReading() {
    if (!allowed && !suspended) {
      try {
        db.suspendCompactions();
        suspended = true;
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new IllegalStateException(e);
      }
    }
  }

  synchronized void allow() {
    allowed = true;
    if (suspended) {
      db.resumeCompactions();
      suspended = false;
    }
  }
}

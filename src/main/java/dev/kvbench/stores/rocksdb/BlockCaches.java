package dev.kvbench.stores.rocksdb;

import org.rocksdb.Cache;
import org.rocksdb.HyperClockCache;
import org.rocksdb.LRUCache;

/** Makes a HyperClockCache or, in a version whose Java API lacks it, an LRUCache. */
final class BlockCaches {

  private BlockCaches() {}

  static Cache of(long bytes) {
    try {
      return HyperClock.of(bytes);
    } catch (NoClassDefFoundError olderVersion) {
      return new LRUCache(bytes);
    }
  }

  static String inJava(Cache cache, long bytes) {
    return cache instanceof LRUCache
        ? "new LRUCache(" + bytes + "L)"
        : "new HyperClockCache(" + bytes + "L, 0, -1, false)";
  }

  /** The JVM loads the classes that a class names when it verifies it, so this one stands apart. */
  private static final class HyperClock {
    static Cache of(long bytes) {
      // 0 and -1 leave the entry size and the sharding to RocksDB.
      return new HyperClockCache(bytes, 0, -1, false);
    }
  }
}

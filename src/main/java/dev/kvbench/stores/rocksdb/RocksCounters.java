package dev.kvbench.stores.rocksdb;

import dev.kvbench.model.Counter;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import org.rocksdb.ColumnFamilyHandle;
import org.rocksdb.PerfContext;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;

/** What RocksDB counts in any case. Its Statistics object would say more, and slow it down. */
final class RocksCounters {

  private RocksCounters() {}

  static Map<Counter, Long> ofStore(RocksDB db, ColumnFamilyHandle handle, boolean withDatabase) {
    try {
      Map<String, String> family = db.getMapProperty(handle, "rocksdb.cfstats");
      Map<String, String> whole = withDatabase ? db.getMapProperty("rocksdb.dbstats") : Map.of();
      Map<Counter, Long> counters = new EnumMap<>(Counter.class);
      number(family, "total-delays")
          .flatMap(delays -> number(family, "total-stops").map(stops -> delays + stops))
          .ifPresent(stalls -> counters.put(Counter.STALLS, Math.round(stalls)));
      number(whole, "db.user_write_stall_micros")
          .ifPresent(micros -> counters.put(Counter.STALLED_NANOS, Math.round(1e3 * micros)));
      // The sum over the levels includes what flushes wrote to level 0.
      number(family, "compaction.Sum.WriteGB")
          .map(all -> all - number(family, "compaction.L0.WnewGB").orElse(0.0))
          .ifPresent(
              gib ->
                  counters.put(Counter.COMPACTED_BYTES, Math.max(0, Math.round(gib * (1 << 30)))));
      return counters;
    } catch (RocksDBException e) {
      throw new IllegalStateException(e);
    }
  }

  static Map<Counter, Long> ofThread(RocksDB db) {
    try (PerfContext context = db.getPerfContext()) {
      return Map.of(
          Counter.CACHE_HITS,
          context.getBlockCacheHitCount(),
          Counter.BLOCKS_READ,
          context.getBlockReadCount());
    }
  }

  private static Optional<Double> number(Map<String, String> properties, String name) {
    return Optional.ofNullable(properties.get(name)).map(Double::valueOf);
  }
}

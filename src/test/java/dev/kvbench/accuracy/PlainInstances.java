package dev.kvbench.accuracy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.Cache;
import org.rocksdb.CompressionType;
import org.rocksdb.HyperClockCache;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.WriteBufferManager;
import org.rocksdb.WriteOptions;

/**
 * Forty RocksDBs in a program with nothing of kvbench in it, to hold kvbench's memory against. It
 * takes a folder, whether they share their memory, a rate, and the seconds. At a rate of 0 it loads
 * 4M entries. At any other it reads and updates them, and prints its peak anonymous memory every 30
 * s.
 */
public final class PlainInstances {
  private static final int INSTANCES = 40;
  private static final int ENTRIES = 4_000_000;
  private static final long CACHE_BYTES = 512L << 20;

  private PlainInstances() {}

  public static void main(String[] args) throws Exception {
    RocksDB.loadLibrary();
    boolean shared = Boolean.parseBoolean(args[1]);
    long rate = Long.parseLong(args[2]);
    List<Options> options = new ArrayList<>();
    List<RocksDB> all = new ArrayList<>();
    for (int place = 0; place < INSTANCES; place++) {
      options.add(shared && place > 0 ? options.get(0) : options(shared));
      all.add(RocksDB.open(options.get(place), Path.of(args[0], String.valueOf(place)).toString()));
    }
    WriteOptions unlogged = new WriteOptions().setDisableWAL(true);
    SplittableRandom random = new SplittableRandom(1);
    byte[] value = new byte[100];
    if (rate == 0) {
      for (int id = 0; id < ENTRIES; id++) {
        random.nextBytes(value);
        all.get(id % INSTANCES).put(unlogged, keyOf(id), value);
      }
      all.forEach(RocksDB::close);
    }

    long start = System.nanoTime();
    long peak = 0;
    for (long call = 1; call <= rate * Long.parseLong(args[3]); call++) {
      int id = random.nextInt(ENTRIES);
      if (random.nextBoolean()) {
        all.get(id % INSTANCES).get(keyOf(id), value);
      } else {
        random.nextBytes(value);
        all.get(id % INSTANCES).put(unlogged, keyOf(id), value);
      }
      LockSupport.parkNanos(start + call * 1_000_000_000 / rate - System.nanoTime());
      peak = call % (rate / 10) == 0 ? Math.max(peak, anonymousKibibytes()) : peak;
      if (call % (30 * rate) == 0) {
        System.out.println(
            (System.nanoTime() - start) / 1_000_000_000 + " s: " + peak / 1024 + " MiB");
      }
    }
    Runtime.getRuntime().halt(0);
  }

  private static Options options(boolean shared) {
    Cache cache = new HyperClockCache(shared ? CACHE_BYTES : CACHE_BYTES / INSTANCES, 0, -1, false);
    Options options =
        new Options()
            .setCreateIfMissing(true)
            .setCompressionType(CompressionType.NO_COMPRESSION)
            .setTableFormatConfig(
                new BlockBasedTableConfig()
                    .setBlockCache(cache)
                    .setFilterPolicy(new BloomFilter(10)));
    return shared
        ? options
            .setWriteBufferManager(new WriteBufferManager(CACHE_BYTES / 2, cache))
            .setArenaBlockSize(CACHE_BYTES / 2 / INSTANCES / 8)
        : options;
  }

  private static byte[] keyOf(int id) {
    SplittableRandom bytes = new SplittableRandom(id);
    return ByteBuffer.allocate(32)
        .putLong(bytes.nextLong())
        .putLong(bytes.nextLong())
        .putLong(bytes.nextLong())
        .putLong(bytes.nextLong())
        .array();
  }

  private static long anonymousKibibytes() throws IOException {
    return Files.readAllLines(Path.of("/proc/self/status")).stream()
        .filter(line -> line.startsWith("RssAnon"))
        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
        .sum();
  }
}

package dev.kvbench.engine;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import com.google.common.math.LongMath;
import com.google.common.primitives.Longs;
import dev.kvbench.engine.spread.SpreadStore;
import dev.kvbench.model.Capability;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.model.StoreOption;
import dev.kvbench.probe.Memory;
import dev.kvbench.result.Conditions;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.Order;
import dev.kvbench.spec.Setting;
import dev.kvbench.spec.Settings;
import dev.kvbench.spec.Stage;
import dev.kvbench.spec.Traffic;
import dev.kvbench.store.Providers;
import dev.kvbench.store.Store;
import dev.kvbench.store.StoreConfig;
import dev.kvbench.store.StoreProvider;
import dev.kvbench.text.Names;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * A store with every setting resolved for one cell. Making one loads no library.
 *
 * @param config that of all its instances together
 * @param batchSize the entries in each commit of a load
 */
public record ConfiguredStore(
    StoreProvider provider, StoreConfig config, long batchSize, int instances) {
  private static final long MIN_CACHE_BYTES = 32 << 20;
  private static final int CACHE_BYTES_PER_ENTRY = 64;
  private static final long MIN_SCALED_CACHE_BYTES = 4 << 20;

  /** Above this many entries, looking each one up would take minutes in every round. */
  private static final long MOST_AUDITED_BY_KEY = 10_000_000;

  /** What the workload tells the store. */
  private record Use(
      boolean serving, boolean leavesGarbage, boolean readsAtRandom, long loadBatch) {
    static Use of(Cell cell) {
      return cell.workload()
          .match(
              pass ->
                  new Use(
                      false,
                      false,
                      !pass.operation().scans() && cell.data().order() == Order.RANDOM,
                      pass.batchSize()),
              Use::of,
              replay -> of(replay.traffic()),
              recovery -> of(recovery.traffic()));
    }

    static Use of(Traffic traffic) {
      return new Use(
          true, traffic.writes() || traffic.stage() == Stage.DELETED, !traffic.mix().scansAll(), 0);
    }
  }

  public static ConfiguredStore of(Cell cell) {
    return of(Providers.find(cell.store()), cell);
  }

  /** Refuses an option that the store lacks. */
  public static ConfiguredStore of(StoreProvider provider, Cell cell) {
    return of(provider, cell, Use.of(cell));
  }

  /** The same for the load before a cell's traffic, with room for what the traffic may add. */
  public static ConfiguredStore loading(StoreProvider provider, Cell cell) {
    return of(provider, cell, new Use(false, false, Use.of(cell).readsAtRandom(), 0));
  }

  private static ConfiguredStore of(StoreProvider provider, Cell cell, Use use) {
    DataShape data = cell.data();
    int instances = cell.storeSpec().instances();
    long level = cell.workload().procedure().memoryLevel();
    // Caches are sized as they would be in a container of that size.
    long memory = level == 0 ? Memory.limit() : Math.min(level, Memory.limit());
    long heapCacheLimit = Runtime.getRuntime().maxMemory() / 4;
    // With a cache that held all of a small store, a projection would never see a miss.
    long sizedFor =
        Math.max(
            data.entries(),
            Math.min(Settings.PROJECT.find(cell.settings()).orElse(0L), memory / data.entrySize()));
    long cacheBytes = cell.storeSpec().cacheBudget();
    if (cacheBytes == 0) {
      // Garbage spreads the live entries of a store that appends over many times their size. A
      // budget above what the heap allows would help only the stores that cache off the heap.
      cacheBytes =
          use.leavesGarbage()
              ? Math.max(cacheBudget(data, memory), Math.min(memory / 4, heapCacheLimit))
              : cacheBudget(data.withEntries(Math.max(sizedFor, cell.capacity())), memory);
    }
    StoreConfig config =
        new StoreConfig(
            cell.capacity(),
            data.keys().size(),
            Math.max(1, data.valueSize()),
            Math.max(1, cell.footprint().largestValue()),
            data.uniform(),
            use.serving(),
            data.flatBytes() > Memory.limit() && use.readsAtRandom(),
            provider.facts().nearestDurability(cell.workload().durability()),
            shareOf(cacheBytes, data.entries(), sizedFor),
            shareOf(Math.min(cacheBytes, heapCacheLimit), data.entries(), sizedFor),
            cell.threads() + 1,
            checked(provider.facts(), cell.storeSpec().options()));
    long batchSize =
        use.loadBatch() == 0
            ? LongMath.saturatedMultiply(
                instances, provider.bestBatchSize(config.shareOf(instances)))
            : use.loadBatch();
    return new ConfiguredStore(provider, config, Math.min(batchSize, data.entries()), instances);
  }

  private static long shareOf(long cacheBytes, long entries, long sizedFor) {
    return Math.min(
        cacheBytes,
        Math.max(MIN_SCALED_CACHE_BYTES, Math.round((double) entries / sizedFor * cacheBytes)));
  }

  /** Enough for the data twice over, as a mapped store gets, within a quarter of the memory. */
  static long cacheBudget(DataShape data, long memoryLimit) {
    long enough =
        LongMath.saturatedMultiply(data.entries(), 2L * (data.entrySize() + CACHE_BYTES_PER_ENTRY));
    return Math.min(Math.max(enough, MIN_CACHE_BYTES), memoryLimit / 4);
  }

  /** The same store, sized for fewer entries. */
  public ConfiguredStore holding(long entries) {
    return with(entries, config.randomBeyondMemory());
  }

  /** The same store, to be read from end to end. */
  public ConfiguredStore forScanning() {
    return with(config.entries(), false);
  }

  /** Whether its audit takes one scan, in place of a lookup of each entry. */
  public boolean auditsByScan(DataShape data) {
    return provider.facts().has(Capability.ORDERED)
        && (data.entries() > MOST_AUDITED_BY_KEY || config.randomBeyondMemory());
  }

  private ConfiguredStore with(long entries, boolean randomBeyondMemory) {
    return new ConfiguredStore(
        provider,
        new StoreConfig(
            entries,
            config.keySize(),
            config.valueSize(),
            config.largestValue(),
            config.uniformSizes(),
            config.serving(),
            randomBeyondMemory,
            config.durability(),
            config.cacheBytes(),
            config.heapCacheBytes(),
            config.threads(),
            config.options()),
        batchSize,
        instances);
  }

  public Store open(Path directory) throws IOException {
    return instances == 1
        ? provider.open(directory, config)
        : new SpreadStore(provider.openInstances(directory, config, instances));
  }

  /** What it runs with, and the JMH benchmark that repeats it. This loads the library. */
  public Conditions conditions(
      Map<String, String> effectiveSettings,
      long batch,
      String benchmark,
      Map<String, String> params) {
    long stated =
        Objects.requireNonNullElse(
            Longs.tryParse(effectiveSettings.getOrDefault(Store.CACHE_BYTES, "")),
            config.cacheBytes());
    // The shares of instances are rounded down.
    long cacheBytes =
        Math.abs(config.cacheBytes() - stated) < instances ? config.cacheBytes() : stated;
    return new Conditions(
        provider.facts().libraryVersion(),
        provider.engine(),
        effectiveSettings,
        config.durability(),
        batch,
        cacheBytes,
        cacheBytes == config.cacheBytes() ? config.heapCacheBytes() : cacheBytes,
        provider.pageStep(config),
        benchmark,
        params);
  }

  private static Map<String, String> checked(StoreFacts store, Map<String, String> given) {
    Map<String, StoreOption> declared = Maps.uniqueIndex(store.options(), StoreOption::name);
    Map<String, String> checked = new TreeMap<>();
    given.forEach(
        (name, typed) -> {
          StoreOption option = declared.get(name);
          if (option != null) {
            checked.put(name, option.check(typed));
          } else if (!(name.equals(StoreOption.COMPRESSION) && typed.equals("false"))) {
            throw Names.unknown(
                store.id() + " option",
                name,
                ImmutableList.copyOf(
                    Iterables.concat(
                        declared.keySet(),
                        Settings.namesOf(
                            Setting.Scope.WORKLOAD, Setting.Scope.STORE, Setting.Scope.CELL))));
          }
        });
    return checked;
  }
}

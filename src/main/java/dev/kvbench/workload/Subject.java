package dev.kvbench.workload;

import static dev.kvbench.model.CommonOptions.BATCH_SIZE;
import static dev.kvbench.model.CommonOptions.COMPRESSIBLE;
import static dev.kvbench.model.CommonOptions.DURABILITY;

import com.google.common.math.LongMath;
import dev.kvbench.data.Generator;
import dev.kvbench.model.Cell;
import dev.kvbench.model.CommonOptions;
import dev.kvbench.model.Conditions;
import dev.kvbench.model.Counts;
import dev.kvbench.model.DataShape;
import dev.kvbench.model.Durability;
import dev.kvbench.model.Names;
import dev.kvbench.model.Order;
import dev.kvbench.model.Stage;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.model.StoreOption;
import dev.kvbench.model.Traffic;
import dev.kvbench.probe.Memory;
import dev.kvbench.store.Store;
import dev.kvbench.store.StoreConfig;
import dev.kvbench.store.StoreProvider;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** A store under test, with every setting resolved for one shape of data. */
public record Subject(StoreProvider provider, StoreConfig config, long batchSize) {
  /** The batch size that leaves the choice to the store. */
  public static final String AUTO = "auto";

  private static final long MIN_CACHE_BYTES = 32 << 20;
  private static final int CACHE_BYTES_PER_ENTRY = 64;

  /** Resolves the settings, or refuses an option that the store lacks. It loads no library. */
  public static Subject of(StoreProvider provider, Cell cell) {
    return of(provider, cell, cell.traffic() != null);
  }

  /** The same for the load before a cell's traffic, with room for what that may add. */
  public static Subject loading(StoreProvider provider, Cell cell) {
    return of(provider, cell, false);
  }

  private static Subject of(StoreProvider provider, Cell cell, boolean serving) {
    DataShape data = cell.data();
    Map<String, String> options = cell.storeOptions();
    long capacity = cell.capacity();
    StoreFacts facts = provider.facts();
    long memory = Memory.limit();
    String budget = options.get(CommonOptions.CACHE_BUDGET);
    long heapCacheLimit = Runtime.getRuntime().maxMemory() / 4;
    long cacheBytes;
    if (budget != null) {
      cacheBytes = CommonOptions.cacheBudget(budget);
    } else if (serving && leavesGarbage(cell)) {
      // More than the heap allows would only help the stores that cache off it.
      cacheBytes = Math.max(cacheBudget(data, memory), Math.min(memory / 4, heapCacheLimit));
    } else {
      cacheBytes = cacheBudget(data.withEntries(capacity), memory);
    }
    StoreConfig config =
        new StoreConfig(
            capacity,
            data.keys().size(),
            data.valueSize(),
            cell.largestValue(),
            data.uniform(),
            serving,
            data.flatBytes() > memory && readsAtRandom(cell),
            durability(facts, cell),
            cacheBytes,
            Math.min(cacheBytes, heapCacheLimit),
            cell.threads() + 1,
            storeOptions(facts, options));
    String batch = options.getOrDefault(BATCH_SIZE, AUTO);
    long batchSize =
        batch.equals(AUTO)
            ? provider.bestBatchSize(config)
            : Counts.parse(BATCH_SIZE, batch, Long.MAX_VALUE);
    return new Subject(provider, config, Math.min(batchSize, data.entries()));
  }

  /** The bytes of a cell of traffic, on which its load and all that follows must agree. */
  public static Generator dataOf(Cell cell, long seed) {
    return Generator.withRoom(cell.data(), compressible(cell.options()), seed, cell.capacity());
  }

  /** The percentage of each value that these options ask to be zeros. */
  public static int compressible(Map<String, String> options) {
    return CommonOptions.compressible(options.getOrDefault(COMPRESSIBLE, "0"));
  }

  /** Enough for the data twice over, as mapped stores enjoy, within a quarter of the memory. */
  static long cacheBudget(DataShape data, long memoryLimit) {
    long enough =
        LongMath.saturatedMultiply(data.entries(), 2L * (data.entrySize() + CACHE_BYTES_PER_ENTRY));
    return Math.min(Math.max(enough, MIN_CACHE_BYTES), memoryLimit / 4);
  }

  /** The same store, sized for fewer entries. */
  Subject holding(long entries) {
    return new Subject(
        provider,
        new StoreConfig(
            entries,
            config.keySize(),
            config.valueSize(),
            config.largestValue(),
            config.uniformSizes(),
            config.serving(),
            config.randomBeyondMemory(),
            config.durability(),
            config.cacheBytes(),
            config.heapCacheBytes(),
            config.threads(),
            config.options()),
        batchSize);
  }

  public Store open(Path directory) throws IOException {
    return provider.open(directory, config);
  }

  /** What it runs with, beside the JMH benchmark that repeats it. This loads the library. */
  public Conditions conditions(
      Map<String, String> effectiveSettings,
      long batch,
      String benchmark,
      Map<String, String> params) {
    return new Conditions(
        provider.engine(),
        effectiveSettings,
        config.durability(),
        batch,
        config.cacheBytes(),
        config.heapCacheBytes(),
        provider.pageStep(config),
        benchmark,
        params);
  }

  /** A store that appends then has its live entries spread over many times their size. */
  private static boolean leavesGarbage(Cell cell) {
    Traffic traffic = cell.traffic();
    return traffic != null && (traffic.writes() || traffic.stage() == Stage.DELETED);
  }

  private static boolean readsAtRandom(Cell cell) {
    Traffic traffic = cell.traffic();
    return traffic == null
        ? !cell.operation().scans() && cell.data().order() == Order.RANDOM
        : !traffic.mix().scansAll();
  }

  /**
   * A cell that writes at a level that its store cannot reach is unsupported, and never gets here.
   */
  private static Durability durability(StoreFacts facts, Cell cell) {
    return facts.nearestDurability(
        Names.find(
            DURABILITY,
            cell.storeOptions().getOrDefault(DURABILITY, Durability.NONE.toString()),
            Durability.class));
  }

  private static Map<String, String> storeOptions(StoreFacts facts, Map<String, String> options) {
    Map<String, String> checked = new TreeMap<>();
    Set<String> known = new LinkedHashSet<>(CommonOptions.NAMES);
    if ("false".equals(options.get(StoreOption.COMPRESSION))) {
      known.add(StoreOption.COMPRESSION);
    }
    for (StoreOption option : facts.options()) {
      known.add(option.name());
      String typed = options.get(option.name());
      if (typed != null) {
        checked.put(option.name(), option.check(typed));
      }
    }
    for (String name : options.keySet()) {
      if (!known.contains(name)) {
        throw Names.unknown(facts.id() + " option", name, known);
      }
    }
    return checked;
  }
}

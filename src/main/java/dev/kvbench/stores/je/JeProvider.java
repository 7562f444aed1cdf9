package dev.kvbench.stores.je;

import com.google.common.math.IntMath;
import com.sleepycat.je.DatabaseConfig;
import com.sleepycat.je.Environment;
import com.sleepycat.je.EnvironmentConfig;
import dev.kvbench.model.Capability;
import dev.kvbench.model.Caveat;
import dev.kvbench.model.Durability;
import dev.kvbench.model.Offer;
import dev.kvbench.model.Packaging;
import dev.kvbench.model.SearchSpace;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.model.StoreOption;
import dev.kvbench.model.Trait;
import dev.kvbench.model.Versions;
import dev.kvbench.store.Store;
import dev.kvbench.store.StoreConfig;
import dev.kvbench.store.StoreProvider;
import java.nio.file.Path;
import java.util.stream.IntStream;

/** One database without duplicates in a Berkeley DB JE environment, through its base API. */
public final class JeProvider implements StoreProvider {
  private static final Packaging PACKAGING = Packaging.of("com.sleepycat.je.Environment");
  private static final String VERSION = Versions.ofLibrary("je", "je", PACKAGING.className());

  private static final StoreOption DEFERRED_WRITE =
      StoreOption.flag(
          "deferredWrite",
          true,
          "At durability none, keep changes in the cache until it is full or the store is closed.");
  private static final StoreOption PREFIXING =
      StoreOption.flag(
          "prefixing", true, "Store the common prefix of a node's keys once (setKeyPrefixing).");
  private static final StoreOption NODE_SIZE =
      StoreOption.number(
          "nodeSize",
          128,
          "The most keys in a node of the B+ tree, from 4 to 32767 (je.nodeMaxEntries).");

  @Override
  public StoreFacts facts() {
    return StoreFacts.of("je", "Berkeley DB JE")
        .library("com.sleepycat:je", VERSION)
        .capabilities(
            Capability.ORDERED,
            Capability.REVERSE,
            Capability.DELETE,
            Capability.COMPACT,
            Capability.CONCURRENT_READERS,
            Capability.CONCURRENT_WRITERS,
            Capability.ATOMIC_BATCHES)
        .durability(Durability.NONE, "no transactions", Caveat.OS_CRASH_CORRUPTS)
        .durability(Durability.PROCESS, "COMMIT_WRITE_NO_SYNC", Caveat.OS_CRASH_CORRUPTS)
        .durability(Durability.COMMIT, "COMMIT_SYNC", Caveat.OS_CRASH_CORRUPTS)
        .traits(Trait.PURE_JAVA)
        .offers(Offer.STRUCTURE, "B+ tree in an append-only log")
        .offers(Offer.TRANSACTIONS, "ACID, with record locks and no snapshots")
        .offers(Offer.MULTI_PROCESS, "One writes; others may read what it held when they opened it")
        .offers(Offer.HOT_BACKUP, "DbBackup")
        .offers(Offer.REPLICATION, "One master and its replicas (JE HA)")
        .offers(Offer.MONITORING, "Statistics and JMX")
        .offers(Offer.LICENCE, "Apache-2.0")
        .offers(Offer.STATUS, "Dormant; the last release on Maven Central, 18.3.12, is from 2018")
        .options(DEFERRED_WRITE, PREFIXING, NODE_SIZE)
        .settings(
            "The heap cache budget as its cache; key prefixing, as its Javadoc recommends.",
            "Reads take no locks (READ_UNCOMMITTED). With locks, a thread would wait for its own open batch.",
            "Its lock tables number the largest prime up to the count of threads.",
            "No statistics file, no nightly verification, and no reserve of 5 GB of free disk.",
            "After writes, its cleaner runs until it meets its own target of 50% utilization. Compaction raises the target to 90%.")
        .build();
  }

  @Override
  public SearchSpace searchSpace() {
    return SearchSpace.NONE.with(PREFIXING, false).with(NODE_SIZE, 32, 512);
  }

  @Override
  public Packaging packaging() {
    return PACKAGING;
  }

  /** A transaction holds a lock for each of its entries, in the cache. */
  @Override
  public long bestBatchSize(StoreConfig config) {
    return 1_000;
  }

  @Override
  public Store open(Path directory, StoreConfig config) {
    return open(directory, config, environment(config));
  }

  @Override
  public void compact(Path directory, StoreConfig config) {
    EnvironmentConfig environment =
        environment(config)
            .setConfigParam(EnvironmentConfig.CLEANER_MIN_UTILIZATION, "90")
            .setConfigParam(EnvironmentConfig.CLEANER_MIN_AGE, "1");
    try (Store store = open(directory, config, environment)) {
      store.settle();
    }
  }

  private static Store open(Path directory, StoreConfig config, EnvironmentConfig environment) {
    boolean transactional = environment.getTransactional();
    return new JeStore(
        new Environment(directory.toFile(), environment),
        new DatabaseConfig()
            .setAllowCreate(true)
            .setTransactional(transactional)
            .setDeferredWrite(!transactional && config.flag(DEFERRED_WRITE))
            .setKeyPrefixing(config.flag(PREFIXING)));
  }

  private static EnvironmentConfig environment(StoreConfig config) {
    EnvironmentConfig settings =
        new EnvironmentConfig()
            .setAllowCreate(true)
            .setTransactional(config.durability() != Durability.NONE)
            .setConfigParam(
                EnvironmentConfig.NODE_MAX_ENTRIES, String.valueOf(config.number(NODE_SIZE)))
            .setConfigParam(
                EnvironmentConfig.LOCK_N_LOCK_TABLES, String.valueOf(lockTables(config.threads())))
            .setConfigParam(EnvironmentConfig.STATS_COLLECT, "false")
            // It would start at midnight, in whichever cell is being measured.
            .setConfigParam(EnvironmentConfig.ENV_RUN_VERIFIER, "false")
            .setConfigParam(EnvironmentConfig.FREE_DISK, "0");
    settings.setCacheSize(config.heapCacheBytes());
    settings.setDurability(
        config.durability() == Durability.COMMIT
            ? com.sleepycat.je.Durability.COMMIT_SYNC
            : com.sleepycat.je.Durability.COMMIT_WRITE_NO_SYNC);
    return settings;
  }

  private static int lockTables(int threads) {
    return IntStream.rangeClosed(2, threads).filter(IntMath::isPrime).max().orElse(1);
  }
}

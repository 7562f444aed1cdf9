package dev.kvbench.stores.xodus;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.primitives.Ints;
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
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import jetbrains.exodus.env.CopyEnvironmentKt;
import jetbrains.exodus.env.Environment;
import jetbrains.exodus.env.EnvironmentConfig;
import jetbrains.exodus.env.Environments;

/** One store without duplicates in a Xodus environment. */
public final class XodusProvider implements StoreProvider {
  private static final Packaging PACKAGING = Packaging.of("jetbrains.exodus.env.Environments");
  private static final String VERSION =
      Versions.ofLibrary("xodus", "xodus-environment", PACKAGING.className());

  private static final int HEAP_BYTES_PER_ENTRY = 192;

  /** An entry, with its header, must fit in one file of the log. */
  private static final int MAX_ENTRY_BYTES = (8 << 20) - 32;

  private static final StoreOption NODE_SIZE =
      StoreOption.number(
          "nodeSize",
          128,
          "The most keys in a page of the B+ tree, from 16 to 1024 (treeMaxPageSize).");
  private static final StoreOption PREFIXING =
      StoreOption.flag(
          "prefixing", false, "Use a Patricia trie, not a B+ tree: faster gets, slower scans.");

  @Override
  public StoreFacts facts() {
    return StoreFacts.of("xodus", "Xodus")
        .revision(2)
        .library("org.jetbrains.xodus:xodus-environment", VERSION)
        .capabilities(
            Capability.ORDERED,
            Capability.REVERSE,
            Capability.DELETE,
            Capability.COMPACT,
            Capability.CONCURRENT_READERS,
            Capability.WRITER_PER_THREAD,
            Capability.ATOMIC_BATCHES)
        .durability(Durability.PROCESS, "Xodus's default", Caveat.OS_CRASH_CORRUPTS)
        .durability(Durability.COMMIT, "setLogDurableWrite", Caveat.OS_CRASH_CORRUPTS)
        .traits(Trait.PURE_JAVA)
        .offers(Offer.STRUCTURE, "B+ tree or Patricia trie in an append-only log")
        .offers(Offer.TRANSACTIONS, "ACID, with snapshot isolation")
        .offers(Offer.MULTI_PROCESS, "One writes; others may watch read-only")
        .offers(Offer.HOT_BACKUP, "BackupStrategy")
        .offers(Offer.REPLICATION, "None in this library")
        .offers(Offer.MONITORING, "JMX")
        .offers(Offer.LICENCE, "Apache-2.0")
        .offers(
            Offer.STATUS, "Being retired; the last release on Maven Central, 2.0.1, is from 2022")
        .maxEntrySize(MAX_ENTRY_BYTES)
        .options(PREFIXING, NODE_SIZE)
        .settings(
            "The heap cache budget as log cache; no JMX and no statistics.",
            "A sequential load uses putRight.",
            "Compaction is a copy into a new environment.",
            "Its garbage collector starts at once, not after 10 s, and deletes files without delay.",
            "After writes, the collector runs until it meets its own target of 50% utilization.")
        .build();
  }

  @Override
  public SearchSpace searchSpace() {
    return SearchSpace.NONE.with(PREFIXING, true).with(NODE_SIZE, 32, 512);
  }

  @Override
  public Packaging packaging() {
    return PACKAGING;
  }

  /** Each commit appends every page it touched, so few commits are both faster and smaller. */
  @Override
  public long bestBatchSize(StoreConfig config) {
    return config.entriesIn(config.heapCacheBytes(), HEAP_BYTES_PER_ENTRY);
  }

  @Override
  public Store open(Path directory, StoreConfig config) {
    return new XodusStore(environment(directory, config), config.flag(PREFIXING));
  }

  /** The copy that Xodus's own tool makes. Its garbage collector stops at half-empty files. */
  @Override
  public void compact(Path directory, StoreConfig config) throws IOException {
    Path copy = directory.resolveSibling("xodus-compacted");
    try (Environment env = environment(directory, config)) {
      CopyEnvironmentKt.copyTo(env, Files.createDirectory(copy).toFile(), false, null, null);
    }
    MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);
    Files.move(copy, directory);
  }

  private static Environment environment(Path directory, StoreConfig config) {
    EnvironmentConfig settings =
        new EnvironmentConfig()
            .setMemoryUsage(config.heapCacheBytes())
            .setTreeMaxPageSize(Ints.saturatedCast(config.number(NODE_SIZE)))
            // The shared cache would keep the size of the first environment in the JVM.
            .setLogCacheShared(false)
            .setLogDurableWrite(config.durability() == Durability.COMMIT)
            // By default a short run would end before the collector starts, or frees any file.
            .setGcStartIn(0)
            .setGcFilesDeletionDelay(0)
            .setManagementEnabled(false)
            .setEnvGatherStatistics(false);
    return Environments.newInstance(directory.toFile(), settings);
  }
}

package dev.kvbench.stores.mvstore;

import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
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
import dev.kvbench.text.Names;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.MVStoreTool;

/** An MVMap of byte arrays in one file. */
public final class MvStoreProvider implements StoreProvider {
  private static final Packaging PACKAGING = Packaging.of("org.h2.mvstore.MVStore");
  private static final String VERSION =
      Versions.ofLibrary("mvstore", "h2-mvstore", PACKAGING.className());

  /** A commit is serialized into one heap buffer, which grows by halves and cannot reach 2 GiB. */
  private static final long MAX_UNSAVED_BYTES = 512 << 20;

  private static final StoreOption RETENTION_TIME =
      StoreOption.number(
          "retentionTime",
          45_000,
          "Milliseconds before the space of old versions is reused. 0 keeps the file small, and can lose commits in a kill.");
  private static final StoreOption KEYS_PER_PAGE =
      StoreOption.number("keysPerPage", 48, "The most keys in a page.");
  private static final StoreOption COMPRESSION =
      StoreOption.compression("Compress pages with LZF.");
  private static final StoreOption CODEC =
      StoreOption.text(StoreOption.CODEC, "", "Compress pages with lzf or deflate.");

  /** As in H2, since a larger page compresses better. */
  private static final int COMPRESSED_PAGE_BYTES = 64 << 10;

  @Override
  public StoreFacts facts() {
    return StoreFacts.of("mvstore", "MVStore")
        .revision(3)
        .library("com.h2database:h2-mvstore", VERSION)
        .capabilities(
            Capability.ORDERED,
            Capability.REVERSE,
            Capability.DELETE,
            Capability.COMPACT,
            Capability.CONCURRENT_READERS,
            Capability.CONCURRENT_WRITERS,
            Capability.ATOMIC_BATCHES)
        .durability(Durability.PROCESS, "commit(), not synced", Caveat.LOSES_COMMITS)
        .durability(Durability.COMMIT, "commit(), then sync()", Caveat.LOSES_COMMITS)
        .traits(Trait.PURE_JAVA, Trait.GROWS_UNDER_WRITES)
        .offers(Offer.STRUCTURE, "Copy-on-write B-tree in a log-structured file")
        .offers(Offer.TRANSACTIONS, "Atomic versions; concurrent ones with TransactionStore")
        .offers(Offer.MULTI_PROCESS, "Not while one writes")
        .offers(Offer.HOT_BACKUP, "Copy the file while space reuse is off")
        .offers(Offer.REPLICATION, "None")
        .offers(Offer.MONITORING, "Fill rate, cache and I/O counters")
        .offers(Offer.LICENCE, "MPL-2.0 or EPL-1.0")
        .offers(Offer.STATUS, "Maintained with H2; 2.5.252 is from 2026")
        .options(COMPRESSION, CODEC, RETENTION_TIME, KEYS_PER_PAGE)
        .settings(
            "The heap cache budget as page cache; no compaction on close.",
            "Its background thread, which rewrites sparse chunks, runs under traffic and not in a load.",
            "It commits by itself when changed pages reach half that budget, a twelfth of the heap or 512 MiB.",
            "With compression, pages hold up to 64 KiB, as in H2.",
            "After a kill it is opened as usual, not with recoveryMode.")
        .build();
  }

  @Override
  public List<String> codecs() {
    return List.of("lzf", "deflate");
  }

  @Override
  public SearchSpace searchSpace() {
    return SearchSpace.NONE.with(KEYS_PER_PAGE, 16, 128).with(CODEC, "lzf", "deflate");
  }

  @Override
  public Packaging packaging() {
    return PACKAGING;
  }

  /** Each commit rewrites every page it touched, so few commits are both faster and smaller. */
  @Override
  public long bestBatchSize(StoreConfig config) {
    return Long.MAX_VALUE;
  }

  @Override
  public Store open(Path directory, StoreConfig config) {
    MVStore.Builder settings =
        new MVStore.Builder()
            .fileName(file(directory))
            .cacheSize(Math.toIntExact(config.heapCacheBytes() >> 20))
            .autoCommitDisabled()

            // The bound is on changed pages, not on entries: a random put changes a whole leaf.
            .autoCommitBufferSize((int) (unsavedBytes(config) >> 10));
    if (config.options().containsKey(KEYS_PER_PAGE.name())) {
      settings.keysPerPage(Ints.saturatedCast(config.number(KEYS_PER_PAGE)));
    }
    String codec = codecOf(config);
    if (!codec.isEmpty()) {
      settings.pageSplitSize(COMPRESSED_PAGE_BYTES);
    }
    MVStore store =
        switch (codec) {
          case "lzf" -> settings.compress().open();
          case "deflate" -> settings.compressHigh().open();
          default -> settings.open();
        };
    store.setRetentionTime(Ints.saturatedCast(config.number(RETENTION_TIME)));
    if (config.serving()) {
      store.setAutoCommitDelay(1000);
    }
    MVMap<byte[], byte[]> map = store.openMap("entries", MvStoreVersion.mapOfByteArrays());
    return new MvStoreStore(store, map, config.durability() == Durability.COMMIT);
  }

  @Override
  public void compact(Path directory, StoreConfig config) {
    MVStoreTool.compact(file(directory), !codecOf(config).isEmpty());
  }

  /** A commit needs its old and its grown buffer at once, each in one piece, beside the cache. */
  private static long unsavedBytes(StoreConfig config) {
    return Longs.min(
        config.heapCacheBytes() / 2, Runtime.getRuntime().maxMemory() / 12, MAX_UNSAVED_BYTES);
  }

  private static String file(Path directory) {
    return directory.resolve("store.mv.db").toString();
  }

  private String codecOf(StoreConfig config) {
    String codec = config.text(CODEC);
    return codec.isEmpty()
        ? (config.flag(COMPRESSION) ? "lzf" : "")
        : Names.find("codec", codec, codecs(), Function.identity());
  }
}

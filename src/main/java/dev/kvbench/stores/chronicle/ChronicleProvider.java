package dev.kvbench.stores.chronicle;

import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Capability;
import dev.kvbench.model.Caveat;
import dev.kvbench.model.Durability;
import dev.kvbench.model.Offer;
import dev.kvbench.model.Packaging;
import dev.kvbench.model.SearchSpace;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.model.StoreOption;
import dev.kvbench.model.Versions;
import dev.kvbench.store.Store;
import dev.kvbench.store.StoreConfig;
import dev.kvbench.store.StoreProvider;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Supplier;
import net.openhft.chronicle.hash.serialization.DataAccess;
import net.openhft.chronicle.hash.serialization.impl.ByteArraySizedReader;
import net.openhft.chronicle.map.ChronicleMapBuilder;

/** A persisted Chronicle Map of byte arrays. */
public final class ChronicleProvider implements StoreProvider {
  private static final Packaging PACKAGING = Packaging.of("net.openhft.chronicle.map.ChronicleMap");
  private static final String VERSION =
      Versions.ofLibrary("chronicle", "chronicle-map", PACKAGING.className());

  private static final StoreOption SEGMENTS =
      StoreOption.number(
          "segments",
          0,
          "The parts of the map, each with a lock (actualSegments); 0 lets Chronicle choose.");

  private static final int USUAL_SPREAD = 8;
  private static final long LARGEST_PER_SEGMENT = 16;
  private static final long MAX_SEGMENTS = 256;

  /** Room to grow into, taken only if sizes fall unevenly among the segments. */
  private static final double MAX_BLOAT = 10;

  @Override
  public StoreFacts facts() {
    return StoreFacts.of("chronicle", "Chronicle Map")
        .library("net.openhft:chronicle-map", VERSION)
        .capabilities(
            Capability.DELETE, Capability.CONCURRENT_READERS, Capability.CONCURRENT_WRITERS)
        .durability(Durability.NONE, "no entry checksums", Caveat.NO_RECOVERY)
        .durability(Durability.PROCESS, "entry checksums, for recovery", Caveat.OS_CRASH_CORRUPTS)
        .caveat(Durability.NONE, Caveat.OS_CRASH_CORRUPTS)
        .offers(Offer.STRUCTURE, "Hash table, memory-mapped")
        .offers(Offer.TRANSACTIONS, "None; each key is updated atomically")
        .offers(Offer.MULTI_PROCESS, "Yes, reading and writing")
        .offers(Offer.HOT_BACKUP, "None built in; entries can be exported")
        .offers(Offer.REPLICATION, "In the commercial edition")
        .offers(Offer.MONITORING, "Free space and segment statistics")
        .offers(Offer.LICENCE, "Apache-2.0")
        .offers(Offer.STATUS, "Maintained; 2026.1 is from 2026")
        .options(SEGMENTS)
        .jvmFlags(
            "--add-opens=java.base/java.lang=ALL-UNNAMED",
            "--add-opens=java.base/java.lang.reflect=ALL-UNNAMED",
            "--add-exports=java.base/sun.nio.ch=ALL-UNNAMED",
            "--add-exports=java.base/jdk.internal.ref=ALL-UNNAMED",
            "--add-exports=jdk.compiler/com.sun.tools.javac.file=ALL-UNNAMED",
            // The Java code that it generates would have the locale's digits.
            "-Duser.language.format=en",
            "-Dchronicle.analytics.disable=true",
            "-Dchronicle.announcer.disable=true")
        .settings(
            "Sized in advance for the key and value sizes and for all the entries that it may get, outside the timing.",
            "getUsing into a reused array, with a DataAccess that keeps its wrapper of each array.",
            "After a kill it is opened with recoverPersistedTo.")
        .build();
  }

  @Override
  public void load() {
    if (ModuleLayer.boot().findModule("jdk.compiler").isEmpty()) {
      throw new BadInputException(
          "it generates code, and this Java has no compiler; use a full JDK");
    }
  }

  @Override
  public SearchSpace searchSpace() {
    return SearchSpace.NONE.with(SEGMENTS, 1, 8, 1024);
  }

  @Override
  public Packaging packaging() {
    return PACKAGING;
  }

  /** It has no transactions, so a commit does nothing. */
  @Override
  public long bestBatchSize(StoreConfig config) {
    return Long.MAX_VALUE;
  }

  @Override
  public Store open(Path directory, StoreConfig config) throws IOException {
    return new ChronicleStore(
        builder(config, ReusedArrayAccess::new).createPersistedTo(file(directory)));
  }

  /** A plain open would wait for the locks that the dead process held. */
  @Override
  public Store recover(Path directory, StoreConfig config) throws IOException {
    return new ChronicleStore(
        builder(config, ReusedArrayAccess::new).recoverPersistedTo(file(directory), true));
  }

  private static File file(Path directory) {
    return directory.resolve("map.cm3").toFile();
  }

  static ChronicleMapBuilder<byte[], byte[]> builder(
      StoreConfig config, Supplier<DataAccess<byte[]>> access) {
    ChronicleMapBuilder<byte[], byte[]> map =
        ChronicleMapBuilder.of(byte[].class, byte[].class)
            .keyReaderAndDataAccess(ByteArraySizedReader.INSTANCE, access.get())
            .valueReaderAndDataAccess(ByteArraySizedReader.INSTANCE, access.get())
            .entries(config.entries())
            .putReturnsNull(true)
            .removeReturnsNull(true)
            // Checksums serve only to find torn entries after a crash.
            .checksumEntries(config.durability() != Durability.NONE);
    if (config.uniformSizes()) {
      map.constantKeySizeBySample(new byte[config.keySize()])
          .constantValueSizeBySample(new byte[config.valueSize()]);
    } else {
      sizeForAverages(map, config);
    }
    if (config.number(SEGMENTS) > 0) {
      map.actualSegments(Ints.saturatedCast(config.number(SEGMENTS)));
    }
    return map;
  }

  /** An entry must fit in one segment, and by default those are sized for average entries only. */
  private static void sizeForAverages(ChronicleMapBuilder<byte[], byte[]> map, StoreConfig config) {
    map.averageKeySize(config.keySize())
        .averageValueSize(config.valueSize())
        .maxBloatFactor(MAX_BLOAT);
    if (config.largestValue() > USUAL_SPREAD * (long) config.entrySize()) {
      long perSegment = config.entriesIn(LARGEST_PER_SEGMENT * config.largestValue(), 0);
      map.entries(Math.max(config.entries(), perSegment))
          .actualSegments(
              Math.toIntExact(
                  Longs.constrainToRange(config.entries() / perSegment, 1, MAX_SEGMENTS)));
    }
  }
}

package dev.kvbench.stores.rocksdb;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import dev.kvbench.model.StoreOption;
import dev.kvbench.store.StoreConfig;
import dev.kvbench.text.Names;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.DataBlockIndexType;
import org.rocksdb.Options;

/**
 * What RocksDB is opened with. Each of these overrides the last: kvbench's named options, the
 * user's OPTIONS file, the user's options string, and a codec.
 */
final class RocksSettings {
  static final StoreOption BLOOM_BITS =
      StoreOption.number("bloomBits", 10, "Bloom filter bits per key; 0 for no filter.");
  static final StoreOption COMPRESSION = StoreOption.compression("Compress blocks with LZ4.");
  static final StoreOption CODEC =
      StoreOption.text(StoreOption.CODEC, "", "Compress blocks with lz4, snappy or zstd.");
  static final StoreOption OPTIONS =
      StoreOption.text(
          "optionsString",
          "",
          "RocksDB's own name=value;... over these settings. With table options, the cache is an LRUCache.");
  static final StoreOption OPTIONS_FILE =
      StoreOption.text(
          "optionsFile",
          "",
          "An OPTIONS file, under optionsString. FILE#NAME picks one of several column families.");
  static final StoreOption BLOCK_SIZE =
      StoreOption.number("blockSize", 4096, "Bytes in a block of a table (block_size).");
  static final StoreOption RESTART_INTERVAL =
      StoreOption.number(
          "restartInterval",
          16,
          "Keys between two that a block holds whole (block_restart_interval).");
  static final StoreOption HASH_INDEX =
      StoreOption.flag("hashIndex", false, "A hash index in each block (kDataBlockBinaryAndHash).");
  static final StoreOption MMAP_READS =
      StoreOption.flag("mmapReads", false, "Read tables through a memory map (allow_mmap_reads).");
  static final StoreOption WRITE_BUFFER_MIB =
      StoreOption.number("writeBufferMiB", 64, "The size of a memtable (write_buffer_size).");
  static final StoreOption UNIVERSAL =
      StoreOption.flag(
          "universal", false, "Universal compaction in place of levels (compaction_style).");
  static final StoreOption BLOBS_FROM =
      StoreOption.number(
          "blobsFrom",
          4000,
          "Values of this many bytes or more go to blob files (min_blob_size); 0 for none. Unless it is set, the mean value must be as large.");

  static final StoreOption COLUMN_FAMILIES =
      StoreOption.flag(
          "columnFamilies", false, "Several instances are column families of one database.");
  static final StoreOption SHARED_MEMORY =
      StoreOption.flag(
          "sharedMemory",
          true,
          "Several instances share one cache and one WriteBufferManager, which may take half of it.");

  static final Map<String, String> CODECS =
      ImmutableMap.of("lz4", "kLZ4Compression", "snappy", "kSnappyCompression", "zstd", "kZSTD");

  private static final String ARENA = "arena_block_size";
  private static final String TABLE = OptionLayers.TABLE + ".";

  private final StoreConfig config;
  private final int instances;
  private final OptionsString string;
  private final Optional<UsersOptionsFile> file;

  /** {@code instances} share the memory. The library must be loaded. */
  RocksSettings(StoreConfig config, int instances) {
    this.config = config;
    this.instances = instances;
    this.string = new OptionsString(config.text(OPTIONS));
    this.file = UsersOptionsFile.read(config.text(OPTIONS_FILE));
  }

  static StoreOption[] all() {
    return new StoreOption[] {
      BLOOM_BITS,
      COMPRESSION,
      CODEC,
      OPTIONS,
      OPTIONS_FILE,
      BLOCK_SIZE,
      RESTART_INTERVAL,
      HASH_INDEX,
      MMAP_READS,
      WRITE_BUFFER_MIB,
      UNIVERSAL,
      BLOBS_FROM,
      COLUMN_FAMILIES,
      SHARED_MEMORY
    };
  }

  Options load() throws IOException {
    OptionLayers layers = new OptionLayers().putAll(named());
    file.ifPresent(own -> layers.putAll(own.options()));
    layers.putAll(string.options());
    // A memtable takes a block at its first write. Were those to fill the manager, each write would
    // flush.
    if (instances > 1 && string.valueOf(ARENA).isEmpty()) {
      layers.put(
          ARENA,
          String.valueOf(
              Longs.constrainToRange(sharedBufferBytes() / instances / 8, 4 << 10, 1 << 20)));
    }
    // Given as text, no_block_cache leaves the cache in use.
    if (usersValueOf(TABLE + "no_block_cache").filter(Set.of("true", "1")::contains).isPresent()) {
      layers.put(TABLE + "block_cache", "0");
    }
    // A run labels its stores by their codec, so no other option may change it.
    if (!config.text(CODEC).isEmpty()) {
      String codec = Names.find("codec", config.text(CODEC), CODECS.keySet(), Function.identity());
      layers
          .putAll(compression(requireNonNull(CODECS.get(codec))))
          .put("compression_per_level", "")
          .put("bottommost_compression", "kDisableCompressionOption");
    }
    return layers.load();
  }

  /**
   * The table format through the Java API, which alone can give it a HyperClockCache. Empty if the
   * user has table options, since that API would lose some of them.
   */
  Optional<BlockBasedTableConfig> table() {
    return hasUsersTable()
        ? Optional.empty()
        : Optional.of(
            new BlockBasedTableConfig()
                .setBlockSize(config.number(BLOCK_SIZE))
                .setBlockRestartInterval(Ints.saturatedCast(config.number(RESTART_INTERVAL)))
                .setDataBlockIndexType(indexType()));
  }

  boolean hasUsersTable() {
    return usersNames().anyMatch(name -> name.matches("(\\w+_)?table_factory(\\..*)?"));
  }

  /** What the write buffers of instances that share their memory may take together. */
  long sharedBufferBytes() {
    return hasUsersTable() ? config.cacheBytes() / 2 : blockCacheBytes() / 2;
  }

  long bloomBits() {
    return applies(BLOOM_BITS) || file.filter(UsersOptionsFile::hasUnsizedFilter).isPresent()
        ? config.number(BLOOM_BITS)
        : 0;
  }

  /** What the blob cache leaves of the budget. The Java API cannot have them share one cache. */
  long blockCacheBytes() {
    // If all values are in blob files, the blocks hold only keys.
    return cachesBytes() / (!usesBlobs() ? 1 : config.uniformSizes() ? 8 : 2);
  }

  /** The main options and the user's, as an open store states them. Refuses one that it ignored. */
  Map<String, String> asStatedIn(OptionsFile effective) {
    string.mustBeInEffect(effective);
    Map<String, String> settings = effective.mainOptionsAnd(string.names());
    if (instances > 1) {
      settings.putAll(effective.mainOptionsAnd(Set.of(ARENA)));
    }
    file.ifPresent(own -> settings.putAll(effective.mainOptionsAnd(own.changedIn(effective))));
    return settings;
  }

  /**
   * The Java API cannot charge write buffers to a cache that was given as text, so they get half of
   * the budget.
   */
  private long cachesBytes() {
    return config.cacheBytes() / (instances > 1 && hasUsersTable() ? 2 : 1);
  }

  private Map<String, String> named() {
    Map<String, String> named = new LinkedHashMap<>();
    named.put("allow_mmap_reads", String.valueOf(config.flag(MMAP_READS)));
    named.put("write_buffer_size", config.number(WRITE_BUFFER_MIB) + "m");
    named.put(
        "compaction_style",
        config.flag(UNIVERSAL) ? "kCompactionStyleUniversal" : "kCompactionStyleLevel");
    named.put(TABLE + "block_size", String.valueOf(config.number(BLOCK_SIZE)));
    named.put(TABLE + "block_restart_interval", String.valueOf(config.number(RESTART_INTERVAL)));
    named.put(TABLE + "data_block_index_type", indexType().toString());
    named.put(TABLE + "block_cache", String.valueOf(blockCacheBytes()));
    if (bloomBits() > 0) {
      named.put(TABLE + "filter_policy", "bloomfilter:" + bloomBits());
    }
    if (applies(COMPRESSION)) {
      named.putAll(compression(config.flag(COMPRESSION) ? "kLZ4Compression" : "kNoCompression"));
    }
    if (usesBlobs()) {
      named.put("enable_blob_files", "true");
      named.put("min_blob_size", String.valueOf(config.number(BLOBS_FROM)));
      named.put("blob_cache", String.valueOf(cachesBytes() - blockCacheBytes()));
      // A load leaves no garbage, and collecting would only write a quarter of it again.
      named.put("enable_blob_garbage_collection", String.valueOf(config.serving()));
    }
    return named;
  }

  /** Blob files have their own setting, which follows a codec that the user's string names. */
  private Map<String, String> compression(String type) {
    return ImmutableMap.of(
        "compression",
        type,
        "blob_compression_type",
        config.text(CODEC).isEmpty() ? string.valueOf("compression").orElse(type) : type);
  }

  /** A user who sets blob files or the cache by RocksDB's own names gets only what they set. */
  private boolean usesBlobs() {
    long from = config.number(BLOBS_FROM);
    if (from == 0
        || string.names().stream().anyMatch(name -> name.matches(".*(blob|block_cache).*"))) {
      return false;
    }
    return isSet(BLOBS_FROM)
        ? config.largestValue() >= from && usersValueOf("enable_blob_files").isEmpty()
        : file.isEmpty() && config.valueSize() >= from;
  }

  /** Where kvbench's default is not RocksDB's, an OPTIONS file that omits it gets RocksDB's. */
  private boolean applies(StoreOption option) {
    return file.isEmpty() || isSet(option);
  }

  private boolean isSet(StoreOption option) {
    return config.options().containsKey(option.name());
  }

  private DataBlockIndexType indexType() {
    return config.flag(HASH_INDEX)
        ? DataBlockIndexType.kDataBlockBinaryAndHash
        : DataBlockIndexType.kDataBlockBinarySearch;
  }

  private Stream<String> usersNames() {
    return Stream.concat(
        string.names().stream(), file.stream().flatMap(own -> own.options().keySet().stream()));
  }

  private Optional<String> usersValueOf(String name) {
    return string.valueOf(name).or(() -> file.map(own -> own.options().get(name)));
  }
}

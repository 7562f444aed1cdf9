package dev.kvbench.stores.rocksdb;

import com.google.common.primitives.Ints;
import dev.kvbench.model.StoreOption;
import dev.kvbench.store.StoreConfig;
import java.util.Map;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.DataBlockIndexType;

/** The options of RocksDB that are most often tuned. Each default is RocksDB's own. */
record RocksTuning(StoreConfig config) {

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

  static StoreOption[] options() {
    return new StoreOption[] {
      BLOCK_SIZE, RESTART_INTERVAL, HASH_INDEX, MMAP_READS, WRITE_BUFFER_MIB, UNIVERSAL
    };
  }

  /** Those that are not of the table format, by RocksDB's names. */
  Map<String, String> generalOptions() {
    return Map.of(
        "allow_mmap_reads",
        String.valueOf(config.flag(MMAP_READS)),
        "write_buffer_size",
        config.number(WRITE_BUFFER_MIB) + "m",
        "compaction_style",
        config.flag(UNIVERSAL) ? "kCompactionStyleUniversal" : "kCompactionStyleLevel");
  }

  BlockBasedTableConfig table() {
    return new BlockBasedTableConfig()
        .setBlockSize(config.number(BLOCK_SIZE))
        .setBlockRestartInterval(Ints.saturatedCast(config.number(RESTART_INTERVAL)))
        .setDataBlockIndexType(
            config.flag(HASH_INDEX)
                ? DataBlockIndexType.kDataBlockBinaryAndHash
                : DataBlockIndexType.kDataBlockBinarySearch);
  }

  /** The same as {@link #table}, for a table format that is given as text. */
  String tableText() {
    return "block_size=%s;block_restart_interval=%s;data_block_index_type=%s"
        .formatted(
            config.number(BLOCK_SIZE),
            config.number(RESTART_INTERVAL),
            table().dataBlockIndexType());
  }
}

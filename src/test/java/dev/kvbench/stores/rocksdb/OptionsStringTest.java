package dev.kvbench.stores.rocksdb;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kvbench.contract.Stores;
import dev.kvbench.data.Generator;
import dev.kvbench.engine.ConfiguredStore;
import dev.kvbench.engine.bulk.Load;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.StoreOption;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.KeyType;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Order;
import dev.kvbench.store.Cursor;
import dev.kvbench.store.Store;
import dev.kvbench.store.StoreConfig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OptionsStringTest {
  @TempDir Path folder;

  @Test
  void withNoneTheAdaptersSettingsStand() throws IOException {
    assertThat(logOf(""))
        .contains(
            "Options.compression: NoCompression", "HyperClockCache", "filter_policy: bloomfilter");
  }

  @Test
  void optionsOfTheDatabaseAndOfTheFamilyBothArrive() throws IOException {
    assertThat(logOf("write_buffer_size=8m; max_background_jobs=5;compression=kZSTD;"))
        .contains(
            "Options.write_buffer_size: 8388608",
            "Options.max_background_jobs: 5",
            "Options.compression: ZSTD",
            "HyperClockCache");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "block_based_table_factory={block_size=16k;checksum=kxxHash}",
        "block_based_table_factory.block_size=16k"
      })
  void tableOptionsKeepTheFilterAndTheCacheBudget(String text) throws IOException {
    assertThat(logOf(text))
        .contains(
            "block_size: 16384", "filter_policy: bloomfilter", "capacity : 5242880", "LRUCache");
  }

  @Test
  void aLoadSettlesWithCompactionsTurnedOff() throws IOException {
    assertThat(
            logOf(
                "disable_auto_compactions=true;write_buffer_size=64k;level0_file_num_compaction_trigger=1"))
        .contains("disable_auto_compactions: 1");
  }

  @ParameterizedTest
  @ValueSource(strings = {";", ",", ", ", " ", "\n"})
  void anOptionAfterAnyUsualSeparatorTakesEffect(String separator) throws IOException {
    assertThat(
            logOf(
                String.join(
                    separator,
                    "max_write_buffer_number=3",
                    "compression=kZSTD",
                    "block_based_table_factory={block_size=16k",
                    "block_restart_interval=4}")))
        .contains(
            "max_write_buffer_number: 3",
            "Options.compression: ZSTD",
            "block_size: 16384",
            "block_restart_interval: 4");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "write_buffer_size=1.5g | would read only the start",
        "max_background_jobs=2.5 | would read only the start",
        "write_buffer_size=64,000,000 | would read only the start",
        "max_bytes_for_level_multiplier=1,5 | would read only the start",
        "block_based_table_factory={block_size=16 k} | would read only the start",
        "wal_dir=elsewhere | outside the scratch folder",
        "db_log_dir=elsewhere | outside the scratch folder",
        "base_background_compactions=2 | RocksDB ignores",
        "prefix_extractor=caped:6 | RocksDB ignores",
        "memtable_factory=vektor | RocksDB ignores",
        "block_based_table_factory={filter_policy=blom:10} | RocksDB ignores"
      })
  void whatWouldBeMisreadOrIgnoredIsRefused(String text, String cause) {
    assertThatThrownBy(() -> check(text))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "write_buffer_size=64MB;max_open_files=-1;max_bytes_for_level_multiplier=7.5;wal_dir=",
        "prefix_extractor=fixed:4;memtable=skip_list;merge_operator=nullptr",
        "block_based_table_factory={filter_policy=ribbonfilter:10;data_block_hash_table_util_ratio=0.5;block_cache=1G}",
        "compression_opts={level=3};compression_per_level=kNoCompression:kZSTD",
        "compression_opts=-14:3:0;daily_offpeak_time_utc=23:30-04:00"
      })
  void soundOptionsAreTaken(String text) {
    assertThatCode(() -> check(text)).doesNotThrowAnyException();
  }

  @ParameterizedTest
  @CsvSource({
    "'', HyperClockCache, 4096",
    "block_based_table_factory.block_size=16k, LRUCache, 16384"
  })
  void theSettingsAreThoseThatTheEngineReports(String text, String cache, String blockSize)
      throws IOException {
    try (Store store = open(text)) {
      assertThat(store.effectiveSettings())
          .containsEntry("block_size", blockSize)
          .hasEntrySatisfying("block_cache", name -> assertThat(name).endsWith(cache));
    }
  }

  @Test
  void theLastValueOfAnOptionCounts() throws IOException {
    String text =
        "write_buffer_size=16m;ttl=0;write_buffer_size=4m;block_based_table_factory={block_size=8k;block_size=16k}";

    check(text);

    assertThat(logOf(text)).contains("Options.write_buffer_size: 4194304", "block_size: 16384");
  }

  @ParameterizedTest
  @CsvSource({
    "block_based_table_factory.block_cache=1000000, 1000000",
    "block_based_table_factory.no_block_cache=true, 0",
    "enable_blob_files=true;blob_cache=1m, 34603008",
    "max_background_jobs=3, 33554432"
  })
  void theReportGetsTheRealSizeOfTheCache(String text, long bytes) throws IOException {
    try (Store store = open(text)) {
      assertThat(
              configured(text).conditions(store.effectiveSettings(), 1, "", Map.of()).cacheBytes())
          .isEqualTo(bytes);
    }
  }

  @Test
  void aRefreshedCursorSeesAnUpdateInAHashedMemtable() throws IOException {
    try (Store store =
            open(
                "allow_concurrent_memtable_write=false;prefix_extractor=fixed:1;memtable_factory={id=HashLinkListRepFactory;bucket_count=10}");
        Cursor cursor = store.cursor()) {
      for (String value : List.of("aa", "bb")) {
        Stores.commit(store, "1000", value);
        cursor.refresh();
        assertThat(Stores.walkFrom(cursor, "1000")).containsExactly(Map.entry("1000", value));
      }
    }
  }

  @Test
  void aCommitLeavesTheProcessAlthoughTheLogIsFlushedByHand(@TempDir Path copy) throws IOException {
    StoreConfig config =
        UsersOptionsFileTest.config(Map.of("optionsString", "manual_wal_flush=true"));
    try (Store store = new RocksDbProvider().open(folder, config)) {
      Stores.commit(store, "01", "aa");
      // This is what a kill would leave.
      PathUtils.copyDirectory(folder, copy);
    }

    try (Store recovered = new RocksDbProvider().open(copy, config)) {
      assertThat(Stores.get(recovered, "01")).isEqualTo("aa");
    }
  }

  @Test
  void aScanCrossesPrefixesBesideAPrefixExtractor() throws IOException {
    try (Store store = open("prefix_extractor=capped:1;memtable_prefix_bloom_size_ratio=0.1")) {
      Stores.commit(store, "1000", "01", "3000", "02");
      try (Cursor cursor = store.cursor()) {
        assertThat(Stores.walkFrom(cursor, "2000")).containsExactly(Map.entry("3000", "02"));
      }
    }
  }

  private static void check(String text) {
    new RocksDbProvider().check(StoreOption.text("optionsString", "", ""), text);
  }

  private Store open(String text) throws IOException {
    return configured(text).open(folder);
  }

  private static ConfiguredStore configured(String text) {
    return ConfiguredStore.of(
        new RocksDbProvider(),
        Cell.bulk(
                "",
                "rocksdb",
                Operation.WRITE,
                new DataShape(9, KeyType.INT, 9, Order.RANDOM),
                Map.of())
            .withOptions(Map.of("optionsString", text)));
  }

  /** RocksDB's own account of what it was opened with, for a verified load. */
  private String logOf(String text) throws IOException {
    DataShape shape = new DataShape(2_000, KeyType.INT, 100, Order.RANDOM);
    Cell cell =
        Cell.bulk("", "rocksdb", Operation.WRITE, shape, Map.of("cacheBudget", "5M"))
            .withOptions(Map.of("optionsString", text));
    Load load =
        new Load(
            ConfiguredStore.of(new RocksDbProvider(), cell), Generator.of(shape, 0, 1), folder);
    load.write();
    load.finish();
    return Files.readString(folder.resolve("LOG"), ISO_8859_1);
  }
}

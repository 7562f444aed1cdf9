package dev.kvbench.stores.rocksdb;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.data.Generator;
import dev.kvbench.model.Cell;
import dev.kvbench.model.DataShape;
import dev.kvbench.model.KeyType;
import dev.kvbench.model.Operation;
import dev.kvbench.model.Order;
import dev.kvbench.workload.Load;
import dev.kvbench.workload.Subject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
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

  /** RocksDB's own account of what it was opened with, for a verified load. */
  private String logOf(String text) throws IOException {
    DataShape shape = new DataShape(2_000, KeyType.INT, 100, Order.RANDOM);
    Cell cell =
        Cell.bulk(
            "",
            "rocksdb",
            Operation.WRITE,
            shape,
            Map.of("optionsString", text, "cacheBudget", "5M"));
    Load load =
        new Load(Subject.of(new RocksDbProvider(), cell), Generator.of(shape, 0, 1), folder);
    load.write();
    load.finish();
    return Files.readString(folder.resolve("LOG"), ISO_8859_1);
  }
}

package dev.kvbench.stores.rocksdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Durability;
import dev.kvbench.model.StoreOption;
import dev.kvbench.store.Store;
import dev.kvbench.store.StoreConfig;
import dev.kvbench.text.Names;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rocksdb.ColumnFamilyDescriptor;
import org.rocksdb.ConfigOptions;
import org.rocksdb.DBOptions;
import org.rocksdb.Env;
import org.rocksdb.Options;
import org.rocksdb.OptionsUtil;
import org.rocksdb.RocksDB;

class UsersOptionsFileTest {

  private static final String OLD =
      """
      # A comment
      [Version]
        rocksdb_version=5.14.2
      [DBOptions]
        max_background_jobs=7
        wal_dir=%s
        db_log_dir=
        create_if_missing=false
        base_background_compactions=-1
        no_such_option=1
      [CFOptions "default"]
        comparator=leveldb.BytewiseComparator
        merge_operator=com.example.Counter
        write_buffer_size=8388608 # 8 MiB
        compaction_options_fifo={allow_compaction=false;ttl=0;max_table_files_size=1073741824;}
      [TableOptions/BlockBasedTable "default"]
        block_size=16384
        filter_policy=rocksdb.BuiltinBloomFilter
      """;
  private static final String SECOND_FAMILY = "[CFOptions \"orders\"]\ncompression=kZSTD\n";

  private final RocksDbProvider provider = new RocksDbProvider();

  @TempDir Path folder;

  @Test
  void anOldFileIsHonouredAndAllThatIsNotIsListed() throws IOException {
    String file = write(OLD.formatted(folder.resolve("elsewhere")));
    assertThat(settings(Map.of("optionsFile", file)))
        .containsEntry("max_background_jobs", "7")
        .containsEntry("write_buffer_size", "8388608")
        .containsEntry("block_size", "16384")
        .containsEntry("filter_policy", "bloomfilter:10:false");
    assertThat(folder.resolve("elsewhere")).doesNotExist();
    assertThat(warnings(file))
        .satisfiesExactly(
            redirected -> assertThat(redirected).contains("wal_dir=").doesNotContain("db_log_dir"),
            ignored ->
                assertThat(ignored)
                    .contains(
                        "create_if_missing=false",
                        "base_background_compactions",
                        "no_such_option",
                        "com.example.Counter")
                    .doesNotContain("comparator", "block_size"),
            filter -> assertThat(filter).contains("bloomBits decides"));
  }

  @Test
  void aFileOfThisReleaseIsTakenWhole() throws IOException {
    Path store = Files.createDirectory(folder.resolve("own"));
    provider.open(store, config(Map.of("optionsString", "max_write_buffer_number=5"))).close();
    try (Stream<Path> files = Files.list(store)) {
      String file =
          files
              .map(Path::toString)
              .filter(name -> name.contains("OPTIONS-"))
              .findFirst()
              .orElseThrow();
      assertThat(warnings(file)).isEmpty();
      assertThat(settings(Map.of("optionsFile", file)))
          .containsEntry("max_write_buffer_number", "5");
    }
  }

  @Test
  void oneOfSeveralFamiliesMustBeNamedAndAnOptionsStringWins() throws IOException {
    String file = write(OLD.formatted("") + SECOND_FAMILY);
    assertThatThrownBy(() -> warnings(file))
        .hasMessageContainingAll("column families default, orders", "OPTIONS#orders");
    assertThatThrownBy(() -> warnings(file + "#order"))
        .hasMessageContaining("did you mean 'orders'");
    assertThat(
            settings(
                Map.of("optionsFile", file + "#orders", "optionsString", "max_background_jobs=3")))
        .containsEntry("compression", "kZSTD")
        .containsEntry("max_background_jobs", "3")
        .containsEntry("block_size", "4096");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "[DBOptions];max_open_files=many | line 2: RocksDB does not take 'max_open_files=many'",
        "[CFOptions \"default\"];write_buffer_size=1,5g | line 2: RocksDB would read only the start",
        "[DBOptions];use_fsync=true;use_fsync=false | line 3: use_fsync is given twice",
        "[DBOptions];use_fsync | line 2: 'use_fsync' is not name=value",
        "use_fsync=true | line 1",
        "just words | has no options"
      })
  void aBadFileIsRefusedWithItsLine(String lines, String cause) throws IOException {
    String file = write(lines.replace(";", "\r\n"));
    assertThatThrownBy(() -> warnings(file))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "memtable_factory=SkipListFactory",
        "[TableOptions/BlockBasedTable \"default\"]\nblock_size=8192"
      })
  void theDatabaseHasWhatRocksDbsOwnLoaderGivesAndTheCacheBudget(String more) throws Exception {
    String file =
        write(
            "[DBOptions]\ncreate_if_missing=true\n[CFOptions \"default\"]\nwrite_buffer_size=33554432\n"
                + more
                + "\n");
    Path ours = Files.createDirectory(folder.resolve("ours"));
    Path theirs = Files.createDirectory(folder.resolve("theirs"));

    try (Store store = provider.open(ours, config(Map.of("optionsFile", file)))) {
      assertThat(store.effectiveSettings())
          .containsEntry("compression", "kLZ4Compression")
          .containsEntry("filter_policy", "nullptr")
          .containsEntry(Store.CACHE_BYTES, "8388608");
    }

    List<ColumnFamilyDescriptor> families = new ArrayList<>();
    try (ConfigOptions config = new ConfigOptions();
        DBOptions database = new DBOptions()) {
      OptionsUtil.loadOptionsFromFile(config, file, database, families);
      try (Options options = new Options(database, families.get(0).getOptions())) {
        RocksDB.open(options, theirs.toString()).close();
      }
    }
    assertThat(statedIn(ours)).containsExactlyInAnyOrderElementsOf(statedIn(theirs));
  }

  @Test
  void aFamilyWithNoOptionsCountsAndCanBeChosen() throws IOException {
    String file =
        write("[DBOptions]\nmax_background_jobs=3\n[CFOptions \"default\"]\n" + SECOND_FAMILY);

    assertThatThrownBy(() -> warnings(file))
        .hasMessageContaining("column families default, orders");
    assertThat(settings(Map.of("optionsFile", file + "#default")))
        .containsEntry("max_background_jobs", "3")
        .containsEntry("compression", "kLZ4Compression");
  }

  @Test
  void anOptionThatIsSetFillsInWhatTheFileOmitsAndACodecOverridesIt() throws IOException {
    String file = write("[CFOptions \"default\"]\ncompression=kNoCompression\n");

    assertThat(settings(Map.of("optionsFile", file, "bloomBits", "12", "codec", "zstd")))
        .containsEntry("filter_policy", "bloomfilter:12:false")
        .containsEntry("compression", "kZSTD");
  }

  @Test
  void aStringChangesOneFieldOfAStructureAndKeepsTheOthers() throws IOException {
    String file = write("[CFOptions \"default\"]\ncompression_opts={level=3;window_bits=-12;}\n");

    assertThat(
            settings(Map.of("optionsFile", file, "optionsString", "compression_opts.level=5"))
                .get("compression_opts"))
        .contains("level=5;", "window_bits=-12;");
  }

  /** It leaves out the one default in which RocksDB's Java API differs from its loader. */
  private static List<String> statedIn(Path store) throws Exception {
    return Files.readAllLines(
            store.resolve(OptionsUtil.getLatestOptionsFileName(store.toString(), Env.getDefault())))
        .stream()
        .filter(line -> !line.contains("uniform_cv_threshold"))
        .toList();
  }

  private String write(String text) throws IOException {
    return Files.writeString(folder.resolve("OPTIONS"), text).toString();
  }

  private List<String> warnings(String file) {
    return provider.warnings(
        Names.find("option", "optionsFile", provider.facts().options(), StoreOption::name), file);
  }

  private Map<String, String> settings(Map<String, String> options) throws IOException {
    try (Store store = provider.open(Files.createTempDirectory(folder, "store"), config(options))) {
      return store.effectiveSettings();
    }
  }

  static StoreConfig config(Map<String, String> options) {
    return new StoreConfig(
        10, 8, 8, 8, true, false, false, Durability.PROCESS, 8 << 20, 8 << 20, 1, options);
  }
}

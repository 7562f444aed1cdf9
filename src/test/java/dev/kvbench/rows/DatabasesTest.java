package dev.kvbench.rows;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ObjectArrays;
import com.google.common.primitives.Ints;
import dev.kvbench.data.FileData;
import dev.kvbench.engine.ConfiguredStore;
import dev.kvbench.library.LibraryBuilds;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Database;
import dev.kvbench.probe.Disk;
import dev.kvbench.run.process.WorkerProgram;
import dev.kvbench.spec.RowFacts;
import dev.kvbench.spec.RowSource;
import dev.kvbench.store.Providers;
import dev.kvbench.store.StoreProvider;
import dev.kvbench.stores.Loadable;
import dev.kvbench.study.Cells;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.fusesource.leveldbjni.JniDBFactory;
import org.iq80.leveldb.DB;
import org.iq80.leveldb.DBIterator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lmdbjava.ByteArrayProxy;
import org.lmdbjava.Dbi;
import org.lmdbjava.DbiFlags;
import org.lmdbjava.Env;
import org.lmdbjava.EnvFlags;
import org.rocksdb.AbstractComparator;
import org.rocksdb.BuiltinComparator;
import org.rocksdb.Checkpoint;
import org.rocksdb.ComparatorOptions;
import org.rocksdb.FlushOptions;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;

/**
 * Folders that the libraries wrote themselves. Every reading checks that the folder stays as it
 * was.
 */
class DatabasesTest {
  private static final byte[] EMPTY = {};

  @TempDir Path parent;
  @TempDir Path scratch;
  private Path folder;

  @BeforeEach
  void makeTheFolder() throws IOException {
    folder = Files.createDirectory(parent.resolve("db"));
    RocksDB.loadLibrary();
  }

  @Test
  void rocksDbGivesWhatItsOwnIteratorDoes() throws Exception {
    checkRocksDb("");
  }

  @ParameterizedTest
  @ValueSource(strings = {"7.10.2", "9.11.2"})
  @Tag("slow")
  void soDoesAFolderOfAnOlderRocksDb(String version) throws Exception {
    StoreProvider store = Providers.find("rocksdb");
    checkRocksDb(
        LibraryBuilds.find(store.facts(), store.packaging(), List.of(), version, parent)
                .jars()
                .get(0)
            + File.pathSeparator);
  }

  @Test
  void aRocksDbInUseIsRefusedAndItsCheckpointIsRead() throws Exception {
    try (RocksDB db = PlainRocksDb.fill(folder, new ArrayList<>());
        Checkpoint checkpoint = Checkpoint.create(db)) {
      checkpoint.createCheckpoint(parent.resolve("checkpoint").toString());

      assertThatThrownBy(() -> source(folder + "#orders"))
          .hasMessageContaining("is in use")
          .hasMessageContaining("checkpoint");
    }
    assertThat(entries(parent.resolve("checkpoint") + "#orders"))
        .isEqualTo(entries(folder + "#orders"));
  }

  @Test
  void aLogInAnotherFolderCountsAndAMissingOneIsRefused() throws Exception {
    Path logs = parent.resolve("logs");
    try (Options options = new Options().setWalDir(logs.toString())) {
      putThree(options);
    }

    assertThat(entries(folder.toString())).containsExactly("01=", "02=", "03=");
    Files.move(logs, parent.resolve("moved"));
    refusal(folder.toString(), "its log is in " + logs);
  }

  @Test
  void aReversedOrderIsSortedAnew() throws Exception {
    try (Options options =
        new Options().setComparator(BuiltinComparator.REVERSE_BYTEWISE_COMPARATOR)) {
      putThree(options);
    }

    assertThat(entries(folder.toString())).containsExactly("01=", "02=", "03=");
  }

  @Test
  void aComparatorOfTheUsersIsRefusedByItsName() throws Exception {
    try (ComparatorOptions settings = new ComparatorOptions();
        AbstractComparator own =
            new AbstractComparator(settings) {
              @Override
              public String name() {
                return "by-tenant";
              }

              @Override
              public int compare(ByteBuffer one, ByteBuffer other) {
                return one.compareTo(other);
              }
            };
        Options options = new Options().setComparator(own)) {
      putThree(options);
    }

    refusal(folder.toString(), "by-tenant");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aMergeOperatorOfTheUsersIsRefusedInTheLogAndInATable(boolean flushed) throws Exception {
    try (Options options =
            new Options().setCreateIfMissing(true).setMergeOperatorName("uint64add");
        RocksDB db = RocksDB.open(options, folder.toString());
        FlushOptions flush = new FlushOptions()) {
      db.put(new byte[] {1}, new byte[8]);
      db.merge(new byte[] {2}, new byte[8]);
      if (flushed) {
        db.flush(flush);
      }
    }
    for (Path file : filesNamed("OPTIONS-.*")) {
      Files.writeString(file, Files.readString(file).replace("UInt64AddOperator", "Counter"));
    }

    refusal(folder.toString(), "the merge operator Counter");
  }

  @Test
  void aDamagedOrNewerTableIsRefused() throws Exception {
    PlainRocksDb.fill(folder, new ArrayList<>()).close();
    for (Path table : filesNamed(".*sst")) {
      byte[] bytes = Files.readAllBytes(table);
      // The footer ends in the format's version and 8 bytes of magic.
      bytes[bytes.length - 12] = 99;
      Files.write(table, bytes);
    }

    refusal(folder + "#orders", "format_version");
  }

  @Test
  void lmdbGivesItsNamedDatabasesAndItsMainOne() throws IOException {
    try (Env<byte[]> env = lmdb(folder)) {
      env.openDbi("orders", DbiFlags.MDB_CREATE).put(new byte[] {0, -1}, EMPTY);
      env.openDbi((String) null).put(new byte[] {7}, new byte[] {8});
      Dbi<byte[]> reversed = env.openDbi("reversed", DbiFlags.MDB_CREATE, DbiFlags.MDB_REVERSEKEY);
      reversed.put(new byte[] {2, 1}, EMPTY);
      reversed.put(new byte[] {1, 2}, EMPTY);
      Dbi<byte[]> tags = env.openDbi("tags", DbiFlags.MDB_CREATE, DbiFlags.MDB_DUPSORT);
      tags.put(new byte[] {1}, new byte[] {1});
      tags.put(new byte[] {1}, new byte[] {2});

      assertThatThrownBy(() -> source(folder + "#orders")).hasMessageContaining("is in use");
    }

    assertThat(entries(folder + "#ORDERS")).containsExactly("00ff=");
    assertThat(entries(folder + "#(main)")).containsExactly("07=08");
    assertThat(entries(folder + "#reversed")).containsExactly("0102=", "0201=");
    refusal(folder + "#tags", "has duplicate keys");
    refusal(folder + "#order", "did you mean 'orders'");
    refusal(
        folder.toString(),
        "holds orders (4 KiB), reversed (4 KiB), tags (4 KiB), (main) (4 KiB); name one");
  }

  @Test
  void anLmdbFileIsSampledEvenlyAndRefusedOnceItIsCutShort() throws IOException {
    Path file = folder.resolve("one.db");
    try (Env<byte[]> env = lmdb(file, EnvFlags.MDB_NOSUBDIR)) {
      Dbi<byte[]> main = env.openDbi((String) null);
      // Values of this size look like the records of named databases.
      byte[] value = new byte[48];
      value[40] = 1;
      IntStream.range(0, 5_000)
          .forEach(key -> main.put(String.format("%05d", key).getBytes(UTF_8), value));
    }

    RowFacts sample = RowCompiler.make(source(file.toString()), 200, scratch);

    assertThat(entries(file.toString())).hasSize(5_000);
    assertThat(sample.total()).isEqualTo(5_000);
    List<Integer> keys =
        entries(sample).stream()
            .map(entry -> Integer.valueOf(new String(HexFormat.of().parseHex(entry, 0, 10), UTF_8)))
            .toList();
    assertThat(keys)
        .map(key -> key / 16)
        .startsWith(IntStream.range(0, 5_000 / 16).boxed().toArray(Integer[]::new));
    assertThat(keys.stream().filter(key -> key % 2 == 0).count()).isBetween(120L, 190L);
    try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
      channel.truncate(channel.size() / 2);
    }
    refusal(file.toString(), "cut short");
  }

  @Test
  void anLmdbOfANewerFormatIsRefused() throws IOException {
    Loadable.assume("lmdb-lwjgl");
    ConfiguredStore.of(Cells.traffic("lmdb-lwjgl", "readKey", 10, "")).open(folder).close();

    refusal(folder.toString(), "not in the format of LMDB 0.9");
  }

  @Test
  void levelDbGivesWhatItsOwnIteratorDoesUnderEitherEnding() throws IOException {
    Loadable.assume("leveldb");
    List<String> expected = new ArrayList<>();
    try (DB db = JniDBFactory.factory.open(folder.toFile(), new org.iq80.leveldb.Options())) {
      for (int key = 0; key < 3_000; key++) {
        db.put(Ints.toByteArray(key * 7_919), new byte[key % 30]);
        db.delete(Ints.toByteArray(key / 3 * 7_919));
        if (key == 2_000) {
          db.compactRange(null, null);
        }
      }
      try (DBIterator iterator = db.iterator()) {
        iterator.seekToFirst();
        iterator.forEachRemaining(entry -> expected.add(hex(entry.getKey(), entry.getValue())));
      }
      assertThatThrownBy(() -> source(folder.toString())).hasMessageContaining("is in use");
    }

    assertThat(entries(folder.toString())).hasSize(2_000).isEqualTo(expected);
    for (Path table : filesNamed(".*sst")) {
      Files.move(table, Path.of(table.toString().replace(".sst", ".ldb")));
    }
    assertThat(entries(folder.toString())).isEqualTo(expected);
    refusal(folder + "#orders", "has no named parts");
    for (Path table : filesNamed(".*ldb")) {
      byte[] bytes = Files.readAllBytes(table);
      bytes[bytes.length / 2]++;
      Files.write(table, bytes);
    }
    refusal(folder.toString(), "checksum");
  }

  @Test
  void aPlugInsDatabaseThatChangesWhileItIsReadIsRefused() {
    Database growing =
        new Database() {
          @Override
          public Path lockFile() {
            return folder.resolve("none");
          }

          @Override
          public void read(String part, Path own, Entries entries) throws IOException {
            entries.add(new byte[] {1}, EMPTY);
            Files.writeString(folder.resolve("log"), "more");
          }
        };

    assertThatThrownBy(
            () ->
                RowCompiler.make(
                    new RowSource.InDatabase(folder, growing, "", true, "mine", Map.of()),
                    1,
                    scratch))
        .hasMessageContaining("changed while it was read");
  }

  @Test
  void anotherFolderIsRefused() throws IOException {
    refusal(folder.toString(), "is no folder of RocksDB, LevelDB or LMDB");
  }

  private void checkRocksDb(String library) throws Exception {
    Process program =
        new ProcessBuilder(
                WorkerProgram.JAVA,
                "-Djava.io.tmpdir=" + scratch,
                "-cp",
                library + System.getProperty("java.class.path"),
                PlainRocksDb.class.getName(),
                folder.toString())
            .redirectErrorStream(true)
            .start();
    String output = new String(program.getInputStream().readAllBytes(), UTF_8);
    assertThat(program.waitFor()).as(output).isZero();
    // RocksDB removes such a file when it opens a folder.
    Files.writeString(folder.resolve("000001.sst.trash"), "kept");

    for (String family : PlainRocksDb.FAMILIES) {
      assertThat(entries(folder + "#" + family))
          .hasSizeGreaterThan(1_000)
          .isEqualTo(Files.readAllLines(parent.resolve(family + ".txt")));
    }
    refusal(folder.toString(), "KiB), orders (");
    assertThat(((RowSource.InDatabase) source(folder + "#orders")).options().get("optionsFile"))
        .matches(".*/OPTIONS-\\d+#orders");
  }

  private void putThree(Options options) throws RocksDBException {
    try (RocksDB db = RocksDB.open(options.setCreateIfMissing(true), folder.toString())) {
      for (byte key = 1; key <= 3; key++) {
        db.put(new byte[] {key}, EMPTY);
      }
    }
  }

  private static Env<byte[]> lmdb(Path path, EnvFlags... more) {
    return Env.create(ByteArrayProxy.PROXY_BA)
        .setMapSize(16 << 20)
        .setMaxDbs(5)
        .open(path.toFile(), ObjectArrays.concat(EnvFlags.MDB_NOSYNC, more));
  }

  private void refusal(String typed, String cause) throws IOException {
    List<String> before = state();
    assertThatThrownBy(() -> RowCompiler.make(source(typed), Long.MAX_VALUE, scratch))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(cause);
    assertThat(state()).isEqualTo(before);
  }

  private List<String> entries(String typed) throws IOException {
    List<String> before = state();
    RowFacts rows = RowCompiler.make(source(typed), Long.MAX_VALUE, scratch);
    assertThat(state()).isEqualTo(before);
    return entries(rows);
  }

  private List<String> entries(RowFacts rows) {
    FileData data = new FileData(rows.all().keys(), scratch);
    return LongStream.range(0, rows.all().entries())
        .mapToObj(row -> hex(data.keys().bytesOf(row), data.values().bytesOf(row)))
        .toList();
  }

  private static RowSource source(String typed) {
    return RowSources.of(Path.of(typed), Optional.empty(), Providers.all());
  }

  private static String hex(byte[] key, byte[] value) {
    return HexFormat.of().formatHex(key) + "=" + HexFormat.of().formatHex(value);
  }

  private List<Path> filesNamed(String pattern) throws IOException {
    return Disk.filesIn(folder).stream()
        .filter(file -> file.getFileName().toString().matches(pattern))
        .toList();
  }

  private List<String> state() throws IOException {
    List<String> state = new ArrayList<>(List.of(Files.getLastModifiedTime(folder).toString()));
    for (Path file : Disk.filesIn(parent)) {
      state.add(
          file
              + " "
              + Files.getLastModifiedTime(file)
              + " "
              + Arrays.hashCode(Files.readAllBytes(file)));
    }
    return state;
  }
}

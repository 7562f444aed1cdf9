package dev.kvbench.stores.rocksdb;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Closer;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.kvbench.model.Database;
import dev.kvbench.stores.LsmFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;
import org.rocksdb.ColumnFamilyDescriptor;
import org.rocksdb.ColumnFamilyHandle;
import org.rocksdb.ColumnFamilyOptions;
import org.rocksdb.DBOptions;
import org.rocksdb.Options;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.WALRecoveryMode;

/**
 * A user's RocksDB folder or checkpoint. It is opened read-only in a folder of links to its files,
 * so that whatever RocksDB removes or adds there does not reach it.
 */
record RocksDatabase(Path folder) implements Database {
  private static final String DEFAULT = "default";
  private static final String LOGS = "\\d+\\.log";

  /** Each open table holds its index in memory. */
  private static final int OPEN_FILES = 100;

  private interface Use<T> {
    T of(RocksDB db, ColumnFamilyHandle family) throws RocksDBException, IOException;
  }

  static Optional<Database> at(Path folder) throws IOException {
    return new LsmFolder(folder).isOfRocksDb()
        ? Optional.of(new RocksDatabase(folder))
        : Optional.empty();
  }

  @Override
  public Path lockFile() {
    return folder.resolve("LOCK");
  }

  @Override
  public List<String> parts() throws IOException {
    RocksDB.loadLibrary();
    try (Options options = new Options()) {
      List<byte[]> names = RocksDB.listColumnFamilies(options, folder.toString());
      // The Java API gives none where the manifest cannot be read. Opening it then says why.
      return names.isEmpty()
          ? List.of(DEFAULT)
          : names.stream().map(name -> new String(name, UTF_8)).toList();
    } catch (RocksDBException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  @Override
  public long bytesOf(String part) throws IOException {
    Path links = Files.createTempDirectory("kvbench-rocksdb-");
    try {
      return open(
          part,
          links,
          (db, family) ->
              db.getLongProperty(family, "rocksdb.live-sst-files-size")
                  + db.getLongProperty(family, "rocksdb.live-blob-file-size")
                  + db.getLongProperty(family, "rocksdb.cur-size-all-mem-tables"));
    } finally {
      MoreFiles.deleteRecursively(links, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }

  @Override
  public Map<String, String> options(String part) throws IOException {
    return optionsFileOf(part)
        .map(file -> Map.of(RocksSettings.OPTIONS_FILE.name(), file))
        .orElse(Map.of());
  }

  @Override
  public void read(String part, Path scratch, Entries entries) throws IOException {
    open(
        part,
        scratch,
        (db, family) -> {
          try (ReadOptions once = new ReadOptions().setFillCache(false);
              RocksIterator iterator = db.newIterator(family, once)) {
            for (iterator.seekToFirst(); iterator.isValid(); iterator.next()) {
              entries.add(iterator.key(), iterator.value());
            }
            iterator.status();
            return part;
          }
        });
  }

  private <T> T open(String part, Path links, Use<T> use) throws IOException {
    RocksDB.loadLibrary();
    for (Path file : files()) {
      Files.createSymbolicLink(
          links.resolve(String.valueOf(file.getFileName())), file.toAbsolutePath());
    }
    // By default RocksDB would stop at a record that it cannot apply, and drop the rest of the log.
    try (DBOptions options =
            new DBOptions()
                .setMaxOpenFiles(OPEN_FILES)
                .setWalRecoveryMode(WALRecoveryMode.TolerateCorruptedTailRecords);
        Closer opened = Closer.create()) {
      List<ColumnFamilyDescriptor> families = new ArrayList<>();
      for (String name : Stream.of(DEFAULT, part).distinct().toList()) {
        ColumnFamilyOptions own = optionsToRead(name);
        opened.register(own::close);
        families.add(new ColumnFamilyDescriptor(name.getBytes(UTF_8), own));
      }
      List<ColumnFamilyHandle> handles = new ArrayList<>();
      try (RocksDB db = RocksDB.openReadOnly(options, links.toString(), families, handles)) {
        return use.of(db, handles.get(handles.size() - 1));
      }
    } catch (RocksDBException e) {
      throw new IOException(causeOf(e, part).replace(links.toString(), folder.toString()), e);
    }
  }

  private String causeOf(RocksDBException failure, String part) throws IOException {
    String message = String.valueOf(failure.getMessage());
    return message.matches("(?is).*merge.?operator.*")
        ? "it needs the merge operator "
            + stated(part, "merge_operator").orElse("of its program")
            + ", which kvbench lacks"
        : message;
  }

  /**
   * RocksDB finds its own comparators and merge operators by name, and refuses to do without
   * others.
   */
  private ColumnFamilyOptions optionsToRead(String family) throws IOException {
    Properties known = new Properties();
    // The size of a small family would otherwise be that of one large block.
    known.setProperty("arena_block_size", "16384");
    for (String name : List.of("comparator", "merge_operator")) {
      stated(family, name)
          .filter(value -> OptionLayers.takes(name, value))
          .ifPresent(value -> known.setProperty(name, value));
    }
    return ColumnFamilyOptions.getColumnFamilyOptionsFromProps(known);
  }

  /**
   * Its files, with the logs from another folder. A checkpoint has no lock file, and needs no such
   * logs.
   */
  private List<Path> files() throws IOException {
    List<Path> files =
        new ArrayList<>(
            new LsmFolder(folder)
                .files("CURRENT|IDENTITY|MANIFEST-\\d+|\\d+\\.(sst|ldb|blob|log)"));
    Optional<String> elsewhere = stated(DEFAULT, "wal_dir");
    if (elsewhere.isPresent()
        && Files.exists(lockFile())
        && new LsmFolder(folder).files(LOGS).isEmpty()) {
      if (!Files.isDirectory(Path.of(elsewhere.get()))) {
        throw new IOException("its log is in " + elsewhere.get() + ", which is not here");
      }
      files.addAll(new LsmFolder(Path.of(elsewhere.get())).files(LOGS));
    }
    return files;
  }

  private Optional<String> stated(String family, String name) throws IOException {
    return optionsFileOf(family).flatMap(UsersOptionsFile::read).flatMap(file -> file.stated(name));
  }

  private Optional<String> optionsFileOf(String family) throws IOException {
    return new LsmFolder(folder)
        .files(LsmFolder.OPTIONS_FILES).stream()
            .map(Path::toString)
            .max(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()))
            .map(file -> file + "#" + family);
  }
}

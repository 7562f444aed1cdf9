package dev.kvbench.stores.leveldb;

import dev.kvbench.model.Database;
import dev.kvbench.stores.LsmFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.fusesource.leveldbjni.JniDBFactory;
import org.fusesource.leveldbjni.internal.NativeDB;
import org.iq80.leveldb.DB;
import org.iq80.leveldb.DBIterator;
import org.iq80.leveldb.Options;
import org.iq80.leveldb.ReadOptions;

/** A user's LevelDB folder. LevelDB writes whenever it opens one, so it opens a copy. */
record LevelDatabase(Path folder) implements Database {
  private static final int OPEN_FILES = 100;

  static Optional<Database> at(Path folder) throws IOException {
    return new LsmFolder(folder).isOfLevelDb()
        ? Optional.of(new LevelDatabase(folder))
        : Optional.empty();
  }

  @Override
  public Path lockFile() {
    return folder.resolve("LOCK");
  }

  @Override
  public void read(String part, Path scratch, Entries entries) throws IOException {
    for (Path file : new LsmFolder(folder).files("CURRENT|MANIFEST-\\d+|\\d+\\.(sst|ldb|log)")) {
      // Later releases gave the same tables another ending.
      Files.copy(file, scratch.resolve(String.valueOf(file.getFileName()).replace(".ldb", ".sst")));
    }
    // Without these checks, LevelDB skips what it cannot read.
    Options options =
        new Options().createIfMissing(false).paranoidChecks(true).maxOpenFiles(OPEN_FILES);
    try (DB db = JniDBFactory.factory.open(scratch.toFile(), options);
        DBIterator iterator =
            db.iterator(new ReadOptions().fillCache(false).verifyChecksums(true))) {
      // Unlike seekToFirst, a seek reports an error.
      for (iterator.seek(new byte[0]); iterator.hasNext(); ) {
        Map.Entry<byte[], byte[]> entry = iterator.next();
        entries.add(entry.getKey(), entry.getValue());
      }
    } catch (RuntimeException e) {
      // The binding wraps what its iterator meets.
      if (e.getCause() instanceof NativeDB.DBException cause) {
        throw cause;
      }
      throw e;
    }
  }
}

package dev.kvbench.stores.lmdb.lmdbjava;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import dev.kvbench.model.Database;
import dev.kvbench.stores.lmdb.Lmdb;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.lmdbjava.ByteArrayProxy;
import org.lmdbjava.Cursor;
import org.lmdbjava.Dbi;
import org.lmdbjava.Env;
import org.lmdbjava.EnvFlags;
import org.lmdbjava.LmdbException;
import org.lmdbjava.Stat;
import org.lmdbjava.Txn;

/** A user's LMDB environment, which is opened read-only and without its lock file. */
record LmdbDatabase(Path file) implements Database {
  private static final String DATA_FILE = "data.mdb";
  private static final byte[] MAGIC = {(byte) 0xDE, (byte) 0xC0, (byte) 0xEF, (byte) 0xBE};
  private static final int HEADER_BYTES = 32;

  /** The part that is the main database, beside named ones. */
  private static final String UNNAMED = "(main)";

  private static final int MOST_NAMED = 10_000;

  // The main database has a record of this size for each named one, as MDB_db in mdb.c.
  private static final int RECORD_BYTES = 48;
  private static final int DEPTH_AT = 6;
  private static final int ROOT_AT = 40;
  private static final int MOST_DEPTH = 32;

  private interface Use<T> {
    T of(Env<byte[]> env, Txn<byte[]> txn) throws IOException;
  }

  /** An environment is a folder or, with MDB_NOSUBDIR, one file. */
  static Optional<Database> at(Path path) throws IOException {
    Path file = Files.isDirectory(path) ? path.resolve(DATA_FILE) : path;
    if (!Files.isRegularFile(file) || !Files.isReadable(path)) {
      return Optional.empty();
    }
    try (InputStream in = Files.newInputStream(file)) {
      return Files.isDirectory(path) || Bytes.indexOf(in.readNBytes(HEADER_BYTES), MAGIC) >= 0
          ? Optional.of(new LmdbDatabase(file))
          : Optional.empty();
    }
  }

  @Override
  public Path lockFile() {
    return file.resolveSibling(
        file.endsWith(DATA_FILE) ? "lock.mdb" : file.getFileName() + "-lock");
  }

  @Override
  public List<String> parts() throws IOException {
    return open(
        (env, txn) -> {
          List<String> names = new ArrayList<>();
          walk(
              dbiOf(env, txn, UNNAMED),
              txn,
              (key, value) -> {
                if (isNamed(env, txn, key, value)) {
                  names.add(new String(key, UTF_8));
                }
              });
          if (names.isEmpty() || env.stat().entries > names.size()) {
            names.add(UNNAMED);
          }
          return names;
        });
  }

  @Override
  public long bytesOf(String part) throws IOException {
    Stat pages = open((env, txn) -> dbiOf(env, txn, part).stat(txn));
    return (pages.branchPages + pages.leafPages + pages.overflowPages) * pages.pageSize;
  }

  @Override
  public void read(String part, Path scratch, Entries entries) throws IOException {
    open(
        (env, txn) -> {
          walk(
              dbiOf(env, txn, part),
              txn,
              (key, value) -> {
                if (!part.equals(UNNAMED) || !isNamed(env, txn, key, value)) {
                  entries.add(key, value);
                }
              });
          return part;
        });
  }

  private <T> T open(Use<T> use) throws IOException {
    try (Env<byte[]> env =
            Env.create(ByteArrayProxy.PROXY_BA)
                .setMaxDbs(MOST_NAMED)
                .open(
                    file.toFile(),
                    Lmdb.FILE_MODE,
                    EnvFlags.MDB_RDONLY_ENV,
                    EnvFlags.MDB_NOLOCK,
                    EnvFlags.MDB_NOSUBDIR);
        Txn<byte[]> txn = env.txnRead()) {
      // Reading a mapped page beyond the end of the file would end the JVM.
      if ((env.info().lastPageNumber + 1) * env.stat().pageSize > Files.size(file)) {
        throw new IOException("its file is cut short");
      }
      return use.of(env, txn);
    } catch (Env.VersionMismatchException | Env.FileInvalidException e) {
      throw new IOException("it is not in the format of LMDB 0.9 on a 64-bit system", e);
    } catch (LmdbException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  private static void walk(Dbi<byte[]> dbi, Txn<byte[]> txn, Entries entries) throws IOException {
    try (Cursor<byte[]> cursor = dbi.openCursor(txn)) {
      for (boolean more = cursor.first(); more; more = cursor.next()) {
        entries.add(cursor.key(), cursor.val());
      }
    }
  }

  private static Dbi<byte[]> dbiOf(Env<byte[]> env, Txn<byte[]> txn, String part) {
    return env.openDbi(txn, part.equals(UNNAMED) ? null : part.getBytes(UTF_8), null, false);
  }

  /**
   * Only opening it tells for certain, which is slow, so the value must look like a record first.
   */
  private static boolean isNamed(Env<byte[]> env, Txn<byte[]> txn, byte[] key, byte[] value) {
    if (value.length != RECORD_BYTES || Bytes.contains(key, (byte) 0)) {
      return false;
    }
    ByteBuffer record = ByteBuffer.wrap(value).order(ByteOrder.nativeOrder());
    if (record.getChar(DEPTH_AT) > MOST_DEPTH || record.getLong(ROOT_AT) == 0) {
      return false;
    }
    try {
      env.openDbi(txn, key, null, false);
      return true;
    } catch (Dbi.IncompatibleException plainEntry) {
      return false;
    }
  }
}

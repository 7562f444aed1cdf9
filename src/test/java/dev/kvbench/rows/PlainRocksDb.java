package dev.kvbench.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.rocksdb.ColumnFamilyDescriptor;
import org.rocksdb.ColumnFamilyHandle;
import org.rocksdb.ColumnFamilyOptions;
import org.rocksdb.DBOptions;
import org.rocksdb.FlushOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.StringAppendOperator;

/**
 * A user's program, in calls that RocksDB 7 has too. It fills three column families of a folder,
 * saves what its iterators give beside that, and dies with its last writes only in the log.
 */
public final class PlainRocksDb {
  public static final List<String> FAMILIES = List.of("default", "orders", "events");

  private PlainRocksDb() {}

  public static void main(String[] args) throws Exception {
    Path folder = Path.of(args[0]);
    List<ColumnFamilyHandle> handles = new ArrayList<>();
    RocksDB db = fill(folder, handles);
    for (int family = 0; family < FAMILIES.size(); family++) {
      List<String> entries = new ArrayList<>();
      RocksIterator iterator = db.newIterator(handles.get(family));
      for (iterator.seekToFirst(); iterator.isValid(); iterator.next()) {
        entries.add(
            HexFormat.of().formatHex(iterator.key())
                + "="
                + HexFormat.of().formatHex(iterator.value()));
      }
      Files.write(folder.resolveSibling(FAMILIES.get(family) + ".txt"), entries);
    }
    Runtime.getRuntime().halt(0);
  }

  /** Leaves it open. */
  public static RocksDB fill(Path folder, List<ColumnFamilyHandle> handles)
      throws RocksDBException {
    RocksDB.loadLibrary();
    ColumnFamilyOptions options =
        new ColumnFamilyOptions()
            .setMergeOperator(new StringAppendOperator('|'))
            .setWriteBufferSize(24 << 20);
    RocksDB db =
        RocksDB.open(
            new DBOptions().setCreateIfMissing(true).setCreateMissingColumnFamilies(true),
            folder.toString(),
            FAMILIES.stream()
                .map(name -> new ColumnFamilyDescriptor(name.getBytes(UTF_8), options))
                .toList(),
            handles);
    Random random = new Random(1);
    for (int step = 1; step <= 9_000; step++) {
      ColumnFamilyHandle family = handles.get(step % handles.size());
      byte[] key = {(byte) random.nextInt(256), (byte) random.nextInt(8)};
      byte[] value = new byte[random.nextInt(3) * 20];
      random.nextBytes(value);
      switch (random.nextInt(6)) {
        case 0 -> db.delete(family, key);
        case 1 -> db.merge(family, key, value);
        default -> db.put(family, key, value);
      }
      if (step % 4_000 == 0) {
        db.flush(new FlushOptions(), handles);
        db.deleteRange(handles.get(1), new byte[] {10}, new byte[] {20});
      }
    }
    return db;
  }
}

package dev.kvbench.stores.rocksdb;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kvbench.store.Store;
import dev.kvbench.store.StoreConfig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.rocksdb.ColumnFamilyDescriptor;
import org.rocksdb.ColumnFamilyHandle;
import org.rocksdb.ColumnFamilyOptions;
import org.rocksdb.DBOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;

/**
 * Opens one RocksDB, or several instances: as databases or as column families, sharing memory or
 * not.
 */
final class RocksInstances {

  private RocksInstances() {}

  static RocksDbStore one(Path directory, StoreConfig config) throws IOException {
    return database(directory, new RocksSetUp(config, 1), RocksDbStore.Role.ALONE);
  }

  static List<Store> several(Path directory, StoreConfig config, int count) throws IOException {
    boolean shared = config.flag(RocksSettings.SHARED_MEMORY);
    List<RocksSetUp> setUps = new ArrayList<>();
    for (int place = 0; place < count; place++) {
      setUps.add(
          !shared
              ? new RocksSetUp(config.shareOf(count), 1)
              : place == 0 ? new RocksSetUp(config, count) : setUps.get(0));
    }
    if (config.flag(RocksSettings.COLUMN_FAMILIES)) {
      return families(directory, setUps, shared);
    }
    List<Store> stores = new ArrayList<>();
    for (int place = 0; place < count; place++) {
      stores.add(
          database(
              Files.createDirectories(directory.resolve(String.valueOf(place))),
              setUps.get(place),
              new RocksDbStore.Role(place == 0, true, place == 0 || !shared, false)));
    }
    return stores;
  }

  private static RocksDbStore database(Path directory, RocksSetUp setUp, RocksDbStore.Role role) {
    try {
      RocksDB db = RocksDB.open(setUp.options, directory.toString());
      return new RocksDbStore(directory, setUp, db, db.getDefaultColumnFamily(), role);
    } catch (RocksDBException e) {
      throw new IllegalStateException(e);
    }
  }

  private static List<Store> families(Path directory, List<RocksSetUp> setUps, boolean shared) {
    List<ColumnFamilyDescriptor> families = new ArrayList<>();
    for (RocksSetUp setUp : setUps) {
      String name = families.isEmpty() ? "default" : String.valueOf(families.size());
      families.add(
          new ColumnFamilyDescriptor(name.getBytes(UTF_8), new ColumnFamilyOptions(setUp.options)));
    }
    try (DBOptions options =
        new DBOptions(setUps.get(0).options).setCreateMissingColumnFamilies(true)) {
      List<ColumnFamilyHandle> handles = new ArrayList<>();
      RocksDB db = RocksDB.open(options, directory.toString(), families, handles);
      List<Store> stores = new ArrayList<>();
      for (int place = 0; place < setUps.size(); place++) {
        stores.add(
            new RocksDbStore(
                directory,
                setUps.get(place),
                db,
                handles.get(place),
                new RocksDbStore.Role(place == 0, place == 0, place == 0 || !shared, false)));
      }
      return stores;
    } catch (RocksDBException e) {
      throw new IllegalStateException(e);
    } finally {
      // The open database has copies of its own.
      families.forEach(family -> family.getOptions().close());
    }
  }
}

package dev.kvbench.stores.rocksdb;

import dev.kvbench.model.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.rocksdb.ColumnFamilyDescriptor;
import org.rocksdb.ColumnFamilyOptions;
import org.rocksdb.ConfigOptions;
import org.rocksdb.DBOptions;
import org.rocksdb.Options;
import org.rocksdb.OptionsUtil;
import org.rocksdb.RocksDBException;

/**
 * RocksDB's options as text, each over those before it. RocksDB's own loader reads them, so what
 * none of them sets has RocksDB's default. The library must be loaded.
 */
final class OptionLayers {
  static final String TABLE = "block_based_table_factory";

  private final Map<String, String> values =
      new LinkedHashMap<>(Map.of("create_if_missing", "true"));

  /** Whether RocksDB takes this one option, for the database or for a column family. */
  static boolean takes(String name, String value) {
    try (ColumnFamilyOptions family =
        ColumnFamilyOptions.getColumnFamilyOptionsFromProps(propertiesOf(name, value))) {
      return family != null || isOfTheDatabase(name, value);
    }
  }

  /** A field of a structure is named as in {@code compression_opts.level}. */
  OptionLayers put(String name, String value) {
    int dot = name.indexOf('.');
    if (dot > 0) {
      return put(name.substring(0, dot), "{" + name.substring(dot + 1) + "=" + value + "}");
    }
    // Within braces RocksDB takes the last value of each field, so the other fields stay.
    values.merge(
        name,
        value,
        (under, over) ->
            isStructure(under) && isStructure(over) && !over.matches("(?s)(.*[{;])\\s*id\\s*=.*")
                ? under.replaceFirst("[;\\s]*}$", ";") + over.substring(1)
                : over);
    return this;
  }

  OptionLayers putAll(Map<String, String> options) {
    options.forEach(this::put);
    return this;
  }

  /** Refuses options that RocksDB does not take together. */
  Options load() throws IOException {
    StringBuilder database = new StringBuilder("[DBOptions]\n");
    StringBuilder family = new StringBuilder("[CFOptions \"default\"]\n");
    values.forEach(
        (name, value) ->
            (isOfTheDatabase(name, value) ? database : family)
                .append(
                    name
                        + "="
                        + value.replaceAll("\\R", " ").replaceAll("(?<!\\\\)#", "\\\\#")
                        + "\n"));
    Path file = Files.createTempFile("kvbench-", ".ini");
    try (ConfigOptions config = new ConfigOptions();
        DBOptions ofDatabase = new DBOptions()) {
      Files.writeString(file, database.append(family));
      List<ColumnFamilyDescriptor> families = new ArrayList<>();
      OptionsUtil.loadOptionsFromFile(config, file.toString(), ofDatabase, families);
      try (ColumnFamilyOptions ofFamily = families.get(0).getOptions()) {
        return new Options(ofDatabase, ofFamily);
      }
    } catch (RocksDBException | IllegalArgumentException e) {
      throw new BadInputException(
          "RocksDB does not take these options together (" + e.getMessage() + "); leave some out");
    } finally {
      Files.delete(file);
    }
  }

  private static boolean isOfTheDatabase(String name, String value) {
    try (DBOptions database = DBOptions.getDBOptionsFromProps(propertiesOf(name, value))) {
      return database != null;
    }
  }

  private static Properties propertiesOf(String name, String value) {
    Properties one = new Properties();
    one.setProperty(name, value);
    return one;
  }

  /** A list of structures, as in {a=1}:{a=2}, is replaced whole. */
  private static boolean isStructure(String value) {
    return value.startsWith("{")
        && value.endsWith("}")
        && value.contains("=")
        && !value.contains("}:{");
  }
}

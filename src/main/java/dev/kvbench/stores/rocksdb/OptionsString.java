package dev.kvbench.stores.rocksdb;

import com.google.common.base.Splitter;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Limits;
import dev.kvbench.model.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.rocksdb.ColumnFamilyOptions;
import org.rocksdb.DBOptions;
import org.rocksdb.MutableColumnFamilyOptions;
import org.rocksdb.MutableDBOptions;
import org.rocksdb.Options;

/**
 * RocksDB's own options string, such as {@code write_buffer_size=256m;max_background_jobs=4}. The
 * Java API parses the options of the database and of a column family apart, so it is split here.
 */
final class OptionsString {
  private static final String TABLE = "block_based_table_factory";

  private final Properties database = new Properties();
  private final Properties family = new Properties();

  /** The library must be loaded. */
  OptionsString(String text) {
    for (String pair : pairsOf(text)) {
      List<String> halves = Splitter.on('=').limit(2).trimResults().splitToList(pair);
      if (halves.size() < 2) {
        throw new BadInputException(
            "'" + pair + "' is no RocksDB option; write name=value;name=value");
      }
      Properties one = new Properties();
      one.setProperty(halves.get(0), halves.get(1));
      try (DBOptions ofDatabase = DBOptions.getDBOptionsFromProps(one);
          ColumnFamilyOptions ofFamily = ColumnFamilyOptions.getColumnFamilyOptionsFromProps(one)) {
        if (ofDatabase == null && ofFamily == null) {
          throw refusal(pair, halves.get(0));
        }
        (ofDatabase == null ? family : database).putAll(one);
      }
    }
  }

  /** Whether it sets the table format, which the Java API can then no longer add to. */
  boolean setsTable() {
    return family.stringPropertyNames().stream().anyMatch(name -> name.contains("table_factory"));
  }

  /** Its options over these defaults: {@code compression} and the inside of {@link #TABLE}. */
  Options over(String compression, String table) {
    Properties forDatabase = new Properties();
    forDatabase.setProperty("create_if_missing", "true");
    forDatabase.putAll(database);
    Properties forFamily = new Properties();
    forFamily.setProperty("compression", compression);
    StringJoiner tableOptions = new StringJoiner(";", "{", "}").add(table);
    for (String name : new TreeSet<>(family.stringPropertyNames())) {
      String value = family.getProperty(name);
      if (name.equals(TABLE)) {
        pairsOf(value.replaceFirst("(?s)^\\{(.*)}$", "$1")).forEach(tableOptions::add);
      } else if (name.startsWith(TABLE + ".")) {
        tableOptions.add(name.substring(TABLE.length() + 1) + "=" + value);
      } else {
        forFamily.setProperty(name, value);
      }
    }
    if (family.stringPropertyNames().stream().anyMatch(name -> name.startsWith(TABLE))) {
      forFamily.setProperty(TABLE, tableOptions.toString());
    }
    try (DBOptions ofDatabase = DBOptions.getDBOptionsFromProps(forDatabase);
        ColumnFamilyOptions ofFamily =
            ColumnFamilyOptions.getColumnFamilyOptionsFromProps(forFamily)) {
      if (ofDatabase == null || ofFamily == null) {
        throw new BadInputException("RocksDB does not take these options together; leave some out");
      }
      return new Options(ofDatabase, ofFamily);
    }
  }

  /** Splits at the semicolons that are outside all braces. */
  private static List<String> pairsOf(String text) {
    List<String> pairs = new ArrayList<>();
    int depth = 0;
    int start = 0;
    for (int at = 0; at <= text.length(); at++) {
      char next = at == text.length() ? ';' : text.charAt(at);
      depth += next == '{' ? 1 : next == '}' ? -1 : 0;
      if (depth > Limits.NESTING || depth < 0 || (depth > 0 && at == text.length())) {
        throw new BadInputException(
            "the braces of RocksDB's options do not pair up, or nest too deep; mend them");
      }
      if (next == ';' && depth == 0) {
        pairs.add(text.substring(start, at).strip());
        start = at + 1;
      }
    }
    return pairs.stream().filter(pair -> !pair.isEmpty()).toList();
  }

  /** The Java API gives no reason, and lists only the options that can change at run time. */
  private static BadInputException refusal(String pair, String name) {
    List<String> names =
        Stream.<Enum<?>[]>of(
                MutableDBOptions.DBOption.values(),
                MutableColumnFamilyOptions.MemtableOption.values(),
                MutableColumnFamilyOptions.CompactionOption.values(),
                MutableColumnFamilyOptions.BlobOption.values(),
                MutableColumnFamilyOptions.MiscOption.values())
            .flatMap(Stream::of)
            .map(Enum::name)
            .toList();
    return new BadInputException(
        "RocksDB does not take '%s'; %s"
            .formatted(
                Names.brief(pair),
                Names.nearest(name, names)
                    .filter(near -> !near.equals(name))
                    .map(near -> "did you mean '" + near + "'?")
                    .orElse("check its name and value against an OPTIONS file")));
  }
}

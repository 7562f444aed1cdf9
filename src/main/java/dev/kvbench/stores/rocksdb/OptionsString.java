package dev.kvbench.stores.rocksdb;

import com.google.common.base.Splitter;
import com.google.common.primitives.Doubles;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Limits;
import dev.kvbench.text.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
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
  static final String TABLE = "block_based_table_factory";

  /** RocksDB would take a pair after a comma, a space or a line end for part of a number. */
  private static final Pattern OTHER_SEPARATOR =
      Pattern.compile("(?<=[^\\s,;={])[\\s,]++(?=[A-Za-z][\\w.]*+\\s*+=)");

  private static final Predicate<String> WHOLE_NUMBERS =
      Pattern.compile("(?i)[-+]?\\d++(?:[kmgt]i?b?|b)?(?::[-+]?\\d++)*+").asMatchPredicate();
  private static final Pattern NO_CACHE = Pattern.compile("no_block_cache\\s*=\\s*(true|1)");
  static final Predicate<String> NAMES_A_PLACE =
      Pattern.compile(".*_(dir|paths?|uri)").asMatchPredicate();

  /** A value that only free text, a retired option or the name of a plug-in can have. */
  private static final String NONSENSE = "kvbench";

  /** Each value by its full name, such as {@code compression_opts.level}. */
  private final Map<String, String> given = new TreeMap<>();

  private final Properties database = new Properties();
  private final Properties family = new Properties();

  /** The library must be loaded. */
  OptionsString(String text) {
    for (String pair : pairsOf(OTHER_SEPARATOR.matcher(text).replaceAll(";"))) {
      Map.Entry<String, String> option = halvesOf(pair);
      Properties home =
          homeOf(option.getKey(), option.getValue())
              .orElseThrow(() -> refusal(pair, option.getKey()));
      checkEachValue(option.getKey(), option.getValue());
      // Two sets of braces for one option add up.
      home.merge(
          option.getKey(),
          option.getValue(),
          (first, second) ->
              "{" + inside(first.toString()) + ";" + inside(second.toString()) + "}");
    }
  }

  /** Whether RocksDB takes this one option. */
  static boolean takes(String name, String value) {
    return new OptionsString("").homeOf(name, value).isPresent();
  }

  /** These options over others, each of which RocksDB takes. */
  OptionsString over(Map<String, String> others) {
    OptionsString all = new OptionsString("");
    others.forEach(
        (name, value) -> {
          if (!given.containsKey(name)) {
            all.homeOf(name, value).orElseThrow().setProperty(name, value);
          }
        });
    all.database.putAll(database);
    all.family.putAll(family);
    return all;
  }

  /** The full names of the options that it sets. */
  Set<String> names() {
    return given.keySet();
  }

  /** RocksDB accepts and ignores a retired option, and the name of a plug-in that it lacks. */
  void mustBeInEffect(OptionsFile effective) {
    given.forEach(
        (name, value) -> {
          if (homeOf(name, NONSENSE).isPresent() && !effective.shows(name, value)) {
            throw new BadInputException(
                "RocksDB ignores '%s=%s', as the option is retired or the value unknown; mend or remove it"
                    .formatted(name, Names.brief(value)));
          }
        });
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
        pairsOf(inside(value)).forEach(tableOptions::add);
      } else if (name.startsWith(TABLE + ".")) {
        tableOptions.add(name.substring(TABLE.length() + 1) + "=" + value);
      } else {
        forFamily.setProperty(name, value);
      }
    }
    // Given as text, no_block_cache leaves RocksDB's default cache in use.
    if (NO_CACHE.matcher(tableOptions.toString()).find()) {
      tableOptions.add("block_cache=0");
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

  /** Refuses what RocksDB would read only a part of, or would write outside the store's folder. */
  void checkEachValue(String name, String value) {
    // A list of structures, as in {a=1}:{a=2}, repeats its names, and is left to RocksDB.
    if (value.contains("=") && !value.contains("}:{")) {
      for (String pair : pairsOf(inside(value))) {
        Map.Entry<String, String> inner = halvesOf(pair);
        checkEachValue(name + "." + inner.getKey(), inner.getValue());
      }
      return;
    }
    if (given.put(name, value) != null) {
      throw new BadInputException("RocksDB's option " + name + " is given twice; remove one");
    }
    if (NAMES_A_PLACE.test(name) && !value.isEmpty()) {
      throw new BadInputException(
          name
              + " would put files outside the scratch folder, where they are neither counted nor removed; leave it out, and choose the disk with --dir");
    }
    // Only an option that holds a fraction takes ".5", and only one that holds text takes nonsense.
    if (value.matches("(?s)[-+.\\d].*")
        && !WHOLE_NUMBERS.test(value)
        && !name.endsWith("_opts")
        && homeOf(name, NONSENSE).isEmpty()
        && (Doubles.tryParse(value) == null || homeOf(name, ".5").isEmpty())) {
      throw new BadInputException(
          "RocksDB would read only the start of '%s=%s'; give one plain number, such as 4 or 1536m"
              .formatted(name, Names.brief(value)));
    }
  }

  /** The options of the database or of the family, whichever takes this one. */
  private Optional<Properties> homeOf(String name, String value) {
    Properties one = new Properties();
    one.setProperty(name, value);
    try (DBOptions ofDatabase = DBOptions.getDBOptionsFromProps(one);
        ColumnFamilyOptions ofFamily = ColumnFamilyOptions.getColumnFamilyOptionsFromProps(one)) {
      return ofDatabase != null
          ? Optional.of(database)
          : Optional.of(family).filter(any -> ofFamily != null);
    }
  }

  private static Map.Entry<String, String> halvesOf(String pair) {
    List<String> halves = Splitter.on('=').limit(2).trimResults().splitToList(pair);
    if (halves.size() < 2) {
      throw new BadInputException(
          "'" + Names.brief(pair) + "' is no RocksDB option; write name=value;name=value");
    }
    return Map.entry(halves.get(0), halves.get(1));
  }

  private static String inside(String braces) {
    return braces.replaceFirst("(?s)^\\{(.*)}$", "$1");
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

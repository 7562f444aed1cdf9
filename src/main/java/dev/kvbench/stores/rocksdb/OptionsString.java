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
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.rocksdb.MutableColumnFamilyOptions;
import org.rocksdb.MutableDBOptions;

/**
 * RocksDB's own options string, such as {@code write_buffer_size=256m;max_background_jobs=4}. It is
 * split here because the Java API has no call that puts a string over other options, and checked
 * because RocksDB accepts much that it then misreads or ignores.
 */
final class OptionsString {
  /** RocksDB would take a pair after a comma, a space or a line end for part of a number. */
  private static final Pattern OTHER_SEPARATOR =
      Pattern.compile("(?<=[^\\s,;={])[\\s,]++(?=[A-Za-z][\\w.]*+\\s*+=)");

  private static final Predicate<String> WHOLE_NUMBERS =
      Pattern.compile("(?i)[-+]?\\d++(?:[kmgt]i?b?|b)?(?::[-+]?\\d++)*+").asMatchPredicate();

  static final Predicate<String> NAMES_A_PLACE =
      Pattern.compile(".*_(dir|paths?|uri)").asMatchPredicate();

  /** A value that only free text, a retired option or the name of a plug-in can have. */
  private static final String NONSENSE = "kvbench";

  /** In this order, a structure comes before the options that name one of its fields. */
  private final Map<String, String> options = new TreeMap<>();

  /** Each value by its full name, such as {@code compression_opts.level}. */
  private final Map<String, String> given = new TreeMap<>();

  /** The library must be loaded. As in RocksDB, the last value of an option counts. */
  OptionsString(String text) {
    for (String pair : pairsOf(OTHER_SEPARATOR.matcher(text).replaceAll(";"))) {
      Map.Entry<String, String> option = halvesOf(pair);
      if (!OptionLayers.takes(option.getKey(), option.getValue())) {
        throw refusal(pair, option.getKey());
      }
      options.put(option.getKey(), option.getValue());
    }
    options.forEach(this::addEachValue);
    given.forEach(OptionsString::mustBeReadWhole);
    given.forEach(OptionsString::mustStayInScratch);
  }

  Map<String, String> options() {
    return options;
  }

  /** The value of an option, by its full name. */
  Optional<String> valueOf(String name) {
    return Optional.ofNullable(given.get(name));
  }

  /** The full names of the options that it sets. */
  Set<String> names() {
    return given.keySet();
  }

  /** RocksDB accepts and ignores a retired option, and the name of a plug-in that it lacks. */
  void mustBeInEffect(OptionsFile effective) {
    given.forEach(
        (name, value) -> {
          if (OptionLayers.takes(name, NONSENSE) && !effective.shows(name, value)) {
            throw new BadInputException(
                "RocksDB ignores '%s=%s', as the option is retired or the value unknown; mend or remove it"
                    .formatted(name, Names.brief(value)));
          }
        });
  }

  /** RocksDB would read only the start of a number such as 1,5 or 64 MB. */
  static void mustBeReadWhole(String name, String value) {
    // Only an option that holds a fraction takes ".5", and only one that holds text takes nonsense.
    if (value.matches("(?s)[-+.\\d].*")
        && !WHOLE_NUMBERS.test(value)
        && !name.endsWith("_opts")
        && !OptionLayers.takes(name, NONSENSE)
        && (Doubles.tryParse(value) == null || !OptionLayers.takes(name, ".5"))) {
      throw new BadInputException(
          "RocksDB would read only the start of '%s=%s'; give one plain number, such as 4 or 1536m"
              .formatted(name, Names.brief(value)));
    }
  }

  private static void mustStayInScratch(String name, String value) {
    if (NAMES_A_PLACE.test(name) && !value.isEmpty()) {
      throw new BadInputException(
          name
              + " would put files outside the scratch folder, where they are neither counted nor removed; leave it out, and choose the disk with --dir");
    }
  }

  private void addEachValue(String name, String value) {
    // A list of structures, as in {a=1}:{a=2}, repeats its names, and is left to RocksDB.
    if (!value.contains("=") || value.contains("}:{")) {
      given.put(name, value);
      return;
    }
    for (String pair : pairsOf(inside(value))) {
      Map.Entry<String, String> inner = halvesOf(pair);
      addEachValue(name + "." + inner.getKey(), inner.getValue());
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

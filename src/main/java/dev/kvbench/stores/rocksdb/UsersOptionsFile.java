package dev.kvbench.stores.rocksdb;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.base.Suppliers;
import com.google.common.collect.Iterables;
import dev.kvbench.model.BadInputException;
import dev.kvbench.text.FileAndPart;
import dev.kvbench.text.Names;
import dev.kvbench.text.TextFile;
import java.io.File;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An OPTIONS file that a user's RocksDB wrote, in any release. RocksDB's own loader would refuse
 * the whole file for one unknown option or drop it without a word, so this first tries each option
 * alone, and leaves to the loader those that RocksDB takes.
 */
final class UsersOptionsFile {

  private static final Pattern SECTION = Pattern.compile("\\[\\s*([\\w/]+)\\s*(?:\"(.*)\")?\\s*]");
  private static final int LONGEST_STRUCTURE = 60;
  private static final String REMEDY = "give the OPTIONS file from a RocksDB folder";
  private static final String TABLE = OptionLayers.TABLE + ".";

  /** The harness needs these as they are: it makes and reopens its store, and checks its order. */
  private static final Map<String, String> FIXED =
      Map.of(
          "create_if_missing", "true",
          "error_if_exists", "false",
          "comparator", "leveldb.BytewiseComparator",
          "table_factory", "BlockBasedTable");

  /** Old releases wrote this for a Bloom filter of any size. Read back, it builds no filter. */
  private static final String UNSIZED_FILTER = "rocksdb.BuiltinBloomFilter";

  private record Line(int number, String section, String family, String name, String value) {}

  private final String file;
  private final Supplier<OptionsFile> defaults =
      Suppliers.memoize(() -> OptionsFile.ofTrialOpen(Map.of()).orElseThrow());
  private final Set<String> families = new LinkedHashSet<>();
  private final Map<String, String> options = new TreeMap<>();
  private final Map<String, String> stated = new TreeMap<>();
  private final List<String> redirected = new ArrayList<>();
  private final List<String> leftOut = new ArrayList<>();
  private boolean hasUnsizedFilter;

  private UsersOptionsFile(String file, Optional<String> wanted) {
    this.file = file;
    List<Line> lines = lines();
    String family = family(wanted);
    lines.stream()
        .filter(line -> line.family().isEmpty() || line.family().equals(family))
        .forEach(this::take);
  }

  /** Reads {@code FILE} or {@code FILE#FAMILY}. Empty for no text. The library must be loaded. */
  static Optional<UsersOptionsFile> read(String typed) {
    return Optional.of(FileAndPart.parse(typed))
        .filter(any -> !typed.isEmpty())
        .map(named -> new UsersOptionsFile(named.file(), named.part()));
  }

  /** An option as the file has it, whether or not kvbench takes it. */
  Optional<String> stated(String name) {
    return Optional.ofNullable(stated.get(name)).filter(value -> !value.isEmpty());
  }

  /** Those that RocksDB takes, by their names in an options string. */
  Map<String, String> options() {
    return options;
  }

  /** Whether it asks for a Bloom filter, and does not say of how many bits. */
  boolean hasUnsizedFilter() {
    return hasUnsizedFilter;
  }

  /** The names of its options that an open store has at other values than RocksDB's defaults. */
  Set<String> changedIn(OptionsFile effective) {
    return effective.thatDifferFrom(defaults.get(), options.keySet());
  }

  List<String> warnings() {
    List<String> ignored = new ArrayList<>(leftOut);
    // RocksDB also accepts a retired option, and the name of a plug-in that it lacks.
    OptionsFile.ofTrialOpen(options)
        .ifPresent(
            effective ->
                options.forEach(
                    (name, value) -> {
                      if (!value.equals("nullptr") && !effective.shows(name, value)) {
                        ignored.add(pairOf(name.replace(TABLE, ""), value));
                      }
                    }));
    List<String> warnings = new ArrayList<>();
    if (!redirected.isEmpty()) {
      warnings.add(
          "Redirected to the scratch folder, from %s: %s."
              .formatted(file, String.join(", ", redirected)));
    }
    if (!ignored.isEmpty()) {
      warnings.add(
          "Ignored in %s, as retired, unknown to this RocksDB, or fixed by kvbench: %s."
              .formatted(file, String.join(", ", ignored)));
    }
    if (hasUnsizedFilter) {
      warnings.add(
          file
              + " does not say how many bits its Bloom filter has, so the option bloomBits decides.");
    }
    return warnings;
  }

  private List<Line> lines() {
    List<Line> lines = new ArrayList<>();
    String section = "";
    String family = "";
    int number = 0;
    for (String typed : TextFile.readShort(new File(file).toPath(), REMEDY).lines().toList()) {
      number++;
      String line = typed.replaceFirst("(?<!\\\\)#.*", "").strip();
      Matcher heading = SECTION.matcher(line);
      List<String> halves = Splitter.on('=').limit(2).trimResults().splitToList(line);
      if (heading.matches()) {
        section = heading.group(1).toLowerCase(Locale.ROOT);
        family = Strings.nullToEmpty(heading.group(2));
        if (!family.isEmpty()) {
          families.add(family);
        }
      } else if (halves.size() == 2 && !section.isEmpty()) {
        lines.add(new Line(number, section, family, halves.get(0), halves.get(1)));
      } else if (!line.isEmpty() && (!section.isEmpty() || halves.size() == 2)) {
        throw refusal(
            number,
            "'" + Names.brief(line) + "' is not name=value under a [section]; mend or remove it");
      }
    }
    lines.removeIf(line -> line.section().equals("version"));
    if (lines.isEmpty() && families.isEmpty()) {
      throw new BadInputException(
          file + " has no options under [DBOptions] or [CFOptions]; " + REMEDY);
    }
    return lines;
  }

  private String family(Optional<String> wanted) {
    if (wanted.isEmpty() && families.size() > 1) {
      throw new BadInputException(
          "%s has the column families %s; say which to measure, as in optionsFile=%s#%s"
              .formatted(
                  file,
                  Names.brief(String.join(", ", families)),
                  file,
                  Iterables.get(families, 1)));
    }
    return wanted
        .map(
            name ->
                families.contains(name)
                    ? name
                    : Names.find("column family", name, families, Function.identity()))
        .orElse(families.stream().findFirst().orElse(""));
  }

  private void take(Line line) {
    boolean ofTable = line.section().equals("tableoptions/blockbasedtable");
    String name = ofTable ? TABLE + line.name() : line.name();
    String value = line.value();
    String pair = pairOf(line.name(), value);
    stated.put(name, value);
    if (OptionsString.NAMES_A_PLACE.test(line.name())) {
      if (!value.isEmpty()) {
        redirected.add(pair);
      }
    } else if (FIXED.containsKey(name)) {
      if (!value.equals(FIXED.get(name))) {
        leftOut.add(pair);
      }
    } else if (value.equals(UNSIZED_FILTER)) {
      hasUnsizedFilter = true;
    } else if (!ofTable && !Set.of("dboptions", "cfoptions").contains(line.section())) {
      leftOut.add(pair);
    } else if (!OptionLayers.takes(name, value)) {
      if (defaults
          .get()
          .valueOf(name)
          .filter(usual -> usual.matches("true|false|-?[\\d.]+|k[A-Z]\\w+"))
          .isPresent()) {
        throw refusal(line.number(), "RocksDB does not take '" + pair + "'; mend its value");
      }
      leftOut.add(pair);
    } else {
      mustBeWhole(line, name);
      if (options.put(name, value) != null) {
        throw refusal(line.number(), line.name() + " is given twice; remove one");
      }
    }
  }

  /** A long structure would bury the other options of a warning. */
  private static String pairOf(String name, String value) {
    return name
        + "="
        + (value.startsWith("{") && value.length() > LONGEST_STRUCTURE
            ? "{...}"
            : Names.brief(value));
  }

  private void mustBeWhole(Line line, String name) {
    try {
      OptionsString.mustBeReadWhole(name, line.value());
    } catch (BadInputException e) {
      throw refusal(line.number(), String.valueOf(e.getMessage()));
    }
  }

  private BadInputException refusal(int line, String causeAndRemedy) {
    return new BadInputException(file + ", line " + line + ": " + causeAndRemedy);
  }
}

package dev.kvbench.study;

import com.google.common.base.CharMatcher;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Limits;
import dev.kvbench.text.Counts;
import dev.kvbench.text.Names;
import dev.kvbench.text.TextFile;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseError;
import org.tomlj.TomlParseOptions;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;

/**
 * A table of a study file. Its keys ignore case, any list may be a single value, and every refusal
 * names its line.
 */
final class TomlFields {
  private static final Pattern DECIMAL = Pattern.compile("(?<![\\w.])\\d{1,3}\\.\\d{3}(?![\\w.])");

  private final String file;
  private final TomlTable table;
  private final int line;

  /** The file's numbers like 100.000, as they were typed. The parser keeps only their value. */
  private final Map<Double, String> dotted;

  private TomlFields(String file, Map<Double, String> dotted, TomlTable table, int line) {
    this.dotted = dotted;
    this.file = file;
    this.table = table;
    this.line = line;
  }

  /** {@code file} is how refusals refer to it. */
  static TomlFields parse(String file, String toml) {
    int unreadable = TextFile.firstUnreadable(toml);
    if (unreadable >= 0) {
      int line = 1 + CharMatcher.is('\n').countIn(toml.substring(0, unreadable));
      throw refusal(file, line, "this is not UTF-8; save the file as UTF-8");
    }
    TomlParseResult top =
        Toml.parse(
            toml.replaceAll("\r\n?", "\n"),
            TomlParseOptions.sourceless().withMaxNestingDepth(Limits.NESTING));
    if (top.hasErrors()) {
      TomlParseError error = top.errors().get(0);
      throw refusal(
          file,
          error.position().line(),
          Names.brief(String.valueOf(error.getMessage()))
              + "; mend the TOML, where text needs quotes");
    }
    Map<Double, String> dotted = new HashMap<>();
    DECIMAL
        .matcher(toml)
        .results()
        .map(MatchResult::group)
        .filter(Counts::hasAmbiguousDot)
        .forEach(number -> dotted.put(Double.valueOf(number), number));
    return new TomlFields(file, dotted, top, 1);
  }

  /** Its keys, each spelt as in {@code known}. One that is not there is refused. */
  List<String> keysAmong(String kind, Collection<String> known) {
    List<String> keys = new ArrayList<>();
    for (String typed : table.keySet()) {
      String key = at(typed, () -> Names.find(kind, typed, known, Function.identity()));
      if (keys.contains(key)) {
        throw refusal(file, lineOf(typed), "'" + key + "' is given twice; remove one");
      }
      keys.add(key);
    }
    return keys;
  }

  boolean has(String key) {
    return spelling(key).isPresent();
  }

  <T> List<T> required(String key, Function<String, T> read) {
    mustHave(key);
    return list(key, read);
  }

  <T> List<T> list(String key, Function<String, T> read) {
    return at(key, () -> items(key).stream().map(this::textOf).map(read).distinct().toList());
  }

  <T> Optional<T> single(String key, Function<String, T> read) {
    List<T> values = list(key, read);
    if (values.size() > 1) {
      throw refusal(key, "'" + key + "' takes one value here; leave out the others");
    }
    return values.stream().findFirst();
  }

  List<TomlFields> tables(String key) {
    List<Object> items = at(key, () -> items(key));
    List<TomlFields> tables = new ArrayList<>();
    for (Object item : items) {
      if (!(item instanceof TomlTable inner)) {
        throw refusal(
            key, "'%s' is not a table; write [[%s]] or %s.NAME = VALUE".formatted(key, key, key));
      }
      TomlPosition start =
          valueOf(key) instanceof TomlArray array ? array.inputPositionOf(tables.size()) : null;
      tables.add(new TomlFields(file, dotted, inner, start == null ? lineOf(key) : start.line()));
    }
    return tables;
  }

  /** The table under this key, which may be empty. */
  TomlFields table(String key) {
    List<TomlFields> tables = tables(key);
    if (tables.size() > 1) {
      throw refusal(key, "'" + key + "' takes one table; give each further one a block of its own");
    }
    return tables.isEmpty() ? new TomlFields(file, dotted, Toml.parse(""), line) : tables.get(0);
  }

  void mustHave(String key) {
    if (!has(key)) {
      throw refusal(key, "'" + key + "' is missing; give it a value");
    }
  }

  /** Its file and first line. */
  String where() {
    return where(file, line);
  }

  BadInputException refusal(String key, String problem) {
    return refusal(file, lineOf(key), problem);
  }

  private <T> T at(String key, Supplier<T> reading) {
    try {
      return reading.get();
    } catch (BadInputException e) {
      throw refusal(key, String.valueOf(e.getMessage()));
    }
  }

  /** An empty list is refused, since it would mean "all". */
  private List<Object> items(String key) {
    Object value = valueOf(key);
    if (value instanceof TomlArray list && list.isEmpty()) {
      throw new BadInputException("'" + key + "' is empty; give it a value");
    }
    return value instanceof TomlArray list ? list.toList() : Stream.ofNullable(value).toList();
  }

  private String textOf(Object value) {
    if (value instanceof TomlTable || value instanceof TomlArray) {
      throw new BadInputException(
          "a table or a list stands where a value should; give text, a number or a flat list of them");
    }
    return value instanceof Double number && Double.isFinite(number)
        ? dotted.getOrDefault(number, Counts.plain(number))
        : value.toString();
  }

  private @Nullable Object valueOf(String key) {
    return spelling(key).map(typed -> table.get(List.of(typed))).orElse(null);
  }

  private Optional<String> spelling(String key) {
    return table.keySet().contains(key)
        ? Optional.of(key)
        : table.keySet().stream().filter(typed -> typed.strip().equalsIgnoreCase(key)).findFirst();
  }

  private int lineOf(String key) {
    return spelling(key)
        .map(typed -> table.inputPositionOf(List.of(typed)))
        .map(TomlPosition::line)
        .orElse(line);
  }

  private static BadInputException refusal(String file, int line, String problem) {
    return new BadInputException(where(file, line) + ": " + problem);
  }

  static String where(String file, int line) {
    return "study " + file + ", line " + line;
  }
}

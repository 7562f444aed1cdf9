package dev.kvbench.study;

import dev.kvbench.model.BadInputException;
import dev.kvbench.text.Counts;
import dev.kvbench.text.Names;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The properties of a YCSB workload file. It remembers which were asked for, and their lines. */
final class YcsbProperties {
  private final Path file;
  private final List<String> lines;
  private final Map<String, String> values = new TreeMap<>();
  private final Set<String> known = new LinkedHashSet<>();

  YcsbProperties(Path file, String text) {
    this.file = file;
    this.lines = text.lines().map(line -> line.strip().toLowerCase(Locale.ROOT)).toList();
    Properties properties = new Properties();
    try {
      properties.load(new StringReader(text));
    } catch (IOException | IllegalArgumentException e) {
      throw new BadInputException(
          "study " + file + " has a \\u that starts no Unicode escape; write the backslash twice");
    }
    for (String name : properties.stringPropertyNames()) {
      String lowered = name.toLowerCase(Locale.ROOT);
      if (values.put(lowered, properties.getProperty(name).strip()) != null) {
        throw refusal(lowered, "'" + name + "' is given twice; remove one");
      }
    }
  }

  boolean has(String name) {
    known.add(name);
    return values.containsKey(name);
  }

  <T> T get(String name, String fallback, Function<String, T> read) {
    known.add(name);
    try {
      return read.apply(values.getOrDefault(name, fallback));
    } catch (BadInputException e) {
      throw refusal(name, String.valueOf(e.getMessage()));
    }
  }

  /** A count, where YCSB takes 0 for "not set". */
  long count(String name, long fallback, long max) {
    return get(
        name,
        String.valueOf(fallback),
        typed -> typed.equals("0") && fallback == 0 ? 0 : Counts.parse(name, typed, max));
  }

  /** One of the values that can be honoured, of which the first is YCSB's default. */
  String choice(String name, String... honoured) {
    return get(
        name,
        honoured[0],
        typed ->
            Stream.of(honoured)
                .filter(typed::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(
                    () ->
                        new BadInputException(
                            "%s=%s cannot be honoured; use %s"
                                .formatted(
                                    name, Names.brief(typed), String.join(" or ", honoured)))));
  }

  /**
   * The properties that were never read. One that is close to a known name is refused as a typo.
   */
  List<String> unasked() {
    List<String> names = values.keySet().stream().filter(name -> !known.contains(name)).toList();
    for (String name : names) {
      Optional<String> near =
          Names.nearest(name, known).filter(meant -> Names.distance(name, meant) <= 2);
      if (near.isPresent()) {
        throw refusal(
            name, "unknown property '%s'; did you mean '%s'?".formatted(name, near.get()));
      }
    }
    return names;
  }

  BadInputException refusal(String name, String problem) {
    Pattern start = Pattern.compile(Pattern.quote(name) + "([\\s=:]|$)");
    int line =
        IntStream.range(0, lines.size())
            .filter(place -> start.matcher(lines.get(place)).lookingAt())
            .max()
            .orElse(0);
    return new BadInputException(TomlFields.where(file.toString(), line + 1) + ": " + problem);
  }
}

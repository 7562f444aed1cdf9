package dev.kvbench.study;

import com.google.common.collect.ImmutableList;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Resources;
import dev.kvbench.spec.Mode;
import dev.kvbench.text.Names;
import dev.kvbench.text.StartCommand;
import dev.kvbench.text.TextFile;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds studies: those shipped in the jar, and users' files. */
public final class Studies {
  /** The one that a benchmark runs when none is named. */
  public static final String MAIN = "small-values";

  /** The one that runs when {@code --project} is given, and no study. */
  public static final String PROJECTION = "projection";

  /** The one of which {@code stores ID --check} runs a round. */
  public static final String POWER_CUT = "power-cut";

  public static final List<String> NAMES =
      ImmutableList.<String>builder()
          .addAll(Mode.STUDIES_OF_A_SMOKETEST)
          .add("lookups", "ranges", "churn", "live", "ycsb", "growth", "threads", "cold-cache")
          .add("memory-pressure", "durability", "compression", "writers", "queue", "time-series")
          .add("recovery", POWER_CUT, "beyond-memory", PROJECTION, "soak", "opening")
          .build();

  private static final String ALL = "all";
  private static final String TOML = ".toml";

  private Studies() {}

  /** A shipped study's name, or a file's path. */
  private record Source(String text, boolean isFile) {}

  /** The studies of these names or files, each once. */
  public static List<Study> named(List<String> typed, Catalog catalog) {
    return typed.stream()
        .flatMap(
            name ->
                name.equalsIgnoreCase(ALL)
                    ? NAMES.stream().map(shipped -> new Source(shipped, false))
                    : Stream.of(sourceOf(name)))
        .distinct()
        .map(each -> each.isFile() ? fromFile(each.text(), catalog) : shipped(each.text(), catalog))
        .toList();
  }

  /** The shipped studies of these exact names, whatever files there are. */
  public static List<Study> shipped(List<String> names, Catalog catalog) {
    return names.stream().map(name -> shipped(name, catalog)).toList();
  }

  private static Source sourceOf(String typed) {
    return isFile(typed) ? new Source(typed, true) : new Source(shippedName(typed), false);
  }

  /** A shipped study's name never means a file. A path such as {@code ./soak} does. */
  private static boolean isFile(String typed) {
    return !typed.isBlank()
        && NAMES.stream().noneMatch(typed::equalsIgnoreCase)
        && (typed.contains("/") || typed.contains(".") || Files.exists(pathOf(typed)));
  }

  /** A shipped study's TOML, and a guide to the format in comments. */
  public static String template(String typed) {
    String name = Names.find("study", typed, NAMES, Function.identity());
    return "# Save this as my.toml, change it, and run: "
        + StartCommand.with("benchmark --study my.toml")
        + "\n\n"
        + Resources.text(Studies.class, name + TOML)
        + "\n"
        + Resources.text(Studies.class, "guide.txt");
  }

  static String nameOf(Path file) {
    return String.valueOf(file.getFileName()).replaceFirst("(?i)(?<=.)\\.(toml|properties)$", "");
  }

  static Path pathOf(String typed) {
    try {
      return Path.of(typed);
    } catch (InvalidPathException e) {
      throw new BadInputException(
          "'%s' cannot be a file's name here (%s); rename the file, or use a UTF-8 locale"
              .formatted(Names.brief(typed), e.getReason()));
    }
  }

  private static String shippedName(String typed) {
    List<String> choices = Stream.concat(NAMES.stream(), Stream.of(ALL)).toList();
    try {
      return Names.find("study", typed, choices, Function.identity());
    } catch (BadInputException unknown) {
      throw new BadInputException(unknown.getMessage() + ", or give the path of a file");
    }
  }

  private static Study shipped(String name, Catalog catalog) {
    return StudyFile.parse(
        Path.of(name), Resources.text(Studies.class, name + TOML), Study.Origin.SHIPPED, catalog);
  }

  private static Study fromFile(String typed, Catalog catalog) {
    Path file = pathOf(typed);
    String text = TextFile.readShort(file, "give --study a TOML study or a YCSB workload file");
    List<String> flags = List.of("--study", typed);
    return !typed.toLowerCase(Locale.ROOT).endsWith(TOML) && YcsbFile.isOne(text)
        ? YcsbFile.parse(file, TextFile.withReplacements(text), flags)
        : StudyFile.parse(file, text, new Study.Origin(flags, text, List.of()), catalog);
  }
}

package dev.kvbench.text;

import com.google.common.base.Ascii;
import com.google.common.collect.Streams;
import dev.kvbench.model.BadInputException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds what a user named, ignoring case, and suggests a name after a near miss. */
public final class Names {
  private static final int LONGEST_SHOWN = 200;

  private Names() {}

  /** As much of a user's text as a message has room for. */
  public static String brief(String typed) {
    return Ascii.truncate(typed, LONGEST_SHOWN, "...");
  }

  /** Finds a constant by its {@code toString()}. */
  public static <E extends Enum<E>> E find(String kind, String typed, Class<E> type) {
    return find(kind, typed, List.of(type.getEnumConstants()), Object::toString);
  }

  public static <T> T find(
      String kind, String typed, Collection<T> choices, Function<T, String> nameOf) {
    return choices.stream()
        .filter(choice -> nameOf.apply(choice).equalsIgnoreCase(typed.strip()))
        .findFirst()
        .orElseThrow(() -> unknown(kind, typed, choices.stream().map(nameOf).toList()));
  }

  public static BadInputException unknown(String kind, String typed, Collection<String> names) {
    String hint =
        nearest(typed, names).map(name -> "did you mean '" + name + "'? Choose").orElse("choose");
    return new BadInputException(
        "unknown %s '%s'; %s from: %s"
            .formatted(kind, brief(typed), hint, String.join(", ", names)));
  }

  /** Short, different names for files: their own, else their paths, else those with their place. */
  public static List<String> ofFiles(List<Path> files) {
    List<String> names =
        files.stream()
            .map(file -> String.valueOf(file.toAbsolutePath().normalize().getFileName()))
            .toList();
    if (Set.copyOf(names).size() == files.size()) {
      return names;
    }
    boolean repeats = Set.copyOf(files).size() < files.size();
    return Streams.mapWithIndex(
            files.stream(), (file, place) -> file + (repeats ? " #" + (place + 1) : ""))
        .toList();
  }

  /** Refuses what cannot be a store's id, which goes into lists, file names and URLs. */
  public static String checkId(String id) {
    if (!id.matches("[a-z0-9][a-z0-9._-]{0,63}")) {
      throw new BadInputException(
          "'%s' cannot be an id; use up to 64 lower-case letters, digits, dots and dashes"
              .formatted(brief(id)));
    }
    return id;
  }

  public static Optional<String> nearest(String typed, Collection<String> names) {
    // A blank is within two letters of every short name, and resembles none.
    int tolerance = typed.isBlank() ? 0 : Math.max(2, brief(typed).length() / 3);
    return names.stream()
        .filter(name -> distance(typed, name) <= tolerance)
        .min(Comparator.comparingInt(name -> distance(typed, name)));
  }

  public static int distance(String a, String b) {
    return LevenshteinDistance.getDefaultInstance()
        .apply(brief(a).toLowerCase(Locale.ROOT), brief(b).toLowerCase(Locale.ROOT));
  }

  /** The text as one word of a shell command. */
  public static String shellWord(String text) {
    return text.matches("[\\w,./:@-]+|[\\d.]+%") ? text : "'" + text.replace("'", "'\\''") + "'";
  }
}

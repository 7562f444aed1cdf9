package dev.kvbench.model;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds what a user named, ignoring case, and suggests a name after a near miss. */
public final class Names {
  private Names() {}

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
        "unknown %s '%s'; %s from: %s".formatted(kind, typed, hint, String.join(", ", names)));
  }

  public static Optional<String> nearest(String typed, Collection<String> names) {
    int tolerance = Math.max(2, typed.length() / 3);
    return names.stream()
        .filter(name -> distance(typed, name) <= tolerance)
        .min(Comparator.comparingInt(name -> distance(typed, name)));
  }

  private static int distance(String a, String b) {
    return LevenshteinDistance.getDefaultInstance()
        .apply(a.toLowerCase(Locale.ROOT), b.toLowerCase(Locale.ROOT));
  }
}

package dev.kvbench.study;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.kvbench.model.Names;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The studies shipped in the jar. */
public final class Studies {
  public static final List<String> NAMES =
      List.of(
          "lmdb-options",
          "page-alignment",
          "batch-size",
          "small-values",
          "medium-values",
          "large-values");

  private static final String ALL = "all";

  private Studies() {}

  /** The named studies, each once; all of them for no name or for {@code all}. */
  public static List<Study> named(List<String> typed) {
    List<String> choices = Stream.concat(NAMES.stream(), Stream.of(ALL)).toList();
    List<String> names =
        typed.stream()
            .map(name -> Names.find("study", name, choices, Function.identity()))
            .distinct()
            .toList();
    return (names.isEmpty() || names.contains(ALL) ? NAMES : names)
        .stream().map(name -> StudyFile.parse(name, source(name))).toList();
  }

  /** The study's TOML. */
  public static String source(String typed) {
    String name = Names.find("study", typed, NAMES, Function.identity());
    try (InputStream in = Studies.class.getResourceAsStream(name + ".toml")) {
      return new String(requireNonNull(in).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

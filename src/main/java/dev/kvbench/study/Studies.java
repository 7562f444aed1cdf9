package dev.kvbench.study;

import dev.kvbench.model.Names;
import dev.kvbench.model.Resources;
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
    return Resources.text(Studies.class, name + ".toml");
  }
}

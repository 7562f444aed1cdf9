package dev.kvbench.study;

import com.google.common.collect.ImmutableList;
import dev.kvbench.model.Names;
import dev.kvbench.model.Resources;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The studies shipped in the jar. */
public final class Studies {
  /** Those that run when none is named. */
  public static final List<String> DEFAULT =
      List.of(
          "lmdb-options",
          "page-alignment",
          "batch-size",
          "small-values",
          "medium-values",
          "large-values");

  public static final List<String> NAMES =
      ImmutableList.<String>builder()
          .addAll(DEFAULT)
          .add("lookups", "ranges", "churn", "live", "ycsb", "growth", "threads", "cold-cache")
          .add("memory-pressure", "durability", "compression", "recovery")
          .build();

  private static final String ALL = "all";

  private Studies() {}

  /** The named studies, each once; the default ones for no name. */
  public static List<Study> named(List<String> typed) {
    List<String> choices = Stream.concat(NAMES.stream(), Stream.of(ALL)).toList();
    List<String> names =
        typed.stream()
            .map(name -> Names.find("study", name, choices, Function.identity()))
            .distinct()
            .toList();
    return (names.isEmpty() ? DEFAULT : names.contains(ALL) ? NAMES : names)
        .stream().map(name -> StudyFile.parse(name, source(name))).toList();
  }

  /** The study's TOML. */
  public static String source(String typed) {
    String name = Names.find("study", typed, NAMES, Function.identity());
    return Resources.text(Studies.class, name + ".toml");
  }
}

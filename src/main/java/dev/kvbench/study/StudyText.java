package dev.kvbench.study;

import static java.util.stream.Collectors.joining;

import dev.kvbench.spec.Cell;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.Settings;
import dev.kvbench.spec.Traffic;
import dev.kvbench.stats.Groups;
import dev.kvbench.text.Counts;
import dev.kvbench.text.Json;
import dev.kvbench.text.Sizes;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Writes the study file that gives the same cells as the flags that made a study. */
public final class StudyText {

  private StudyText() {}

  /** {@code memoryCap} is in bytes; 0 for none. */
  public static String of(Study study, List<Cell> cells, long memoryCap) {
    StringJoiner toml = new StringJoiner("\n", "", "\n");
    toml.add("# What the flags of this run amount to. Change it, and give it to --study.");
    toml.add(line("question", study.question()));
    if (memoryCap > 0) {
      toml.add(line("memoryLimit", Sizes.format(memoryCap)));
    }
    for (List<Cell> alike :
        Groups.of(cells, cell -> List.of(cell.data(), cell.workload(), cell.labels()))) {
      Cell cell = alike.get(0);
      DataShape data = cell.data();
      toml.add("").add("[[cells]]");
      toml.add(
          alike.stream().map(one -> quoted(one.store())).collect(joining(", ", "stores = [", "]")));
      toml.add(line("operations", cell.operation()));
      toml.add(line("keys", data.keys())).add(line("order", data.order()));
      toml.add(line("valueSize", data.valueSizes())).add("entries = " + data.entries());
      if (cell.threads() > 1 && !cell.settings().containsKey(Settings.CLIENTS.name())) {
        toml.add("threads = " + cell.threads());
      }
      // A smoketest's time would be no use in a benchmark, and a smoketest replaces it anyway.
      double seconds = cell.workload().timeLimit();
      toml.add(
          "traffic.seconds = "
              + Counts.plain(
                  seconds > Traffic.SMOKETEST_SECONDS
                      ? seconds
                      : Traffic.usualSeconds(cell.settings())));
      Stream.of(cell.settings(), cell.options())
          .forEach(values -> values.forEach((name, value) -> toml.add(line(keyOf(name), value))));
    }
    return toml.toString();
  }

  private static String keyOf(String name) {
    return "options." + (name.matches("[\\w-]+") ? name : quoted(name));
  }

  private static String line(String key, Object value) {
    String text = value.toString();
    return key + " = " + (text.matches("[1-9]\\d{0,17}|0") ? text : quoted(text));
  }

  /** A JSON string is a TOML string too. */
  private static String quoted(String text) {
    return Json.line(text);
  }
}

package dev.kvbench.run;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.kvbench.model.Counts;
import dev.kvbench.model.Iterations;
import dev.kvbench.probe.Machine;
import dev.kvbench.probe.Memory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a plan will take, as far as that is known before it runs. */
public record Forecast(Plan plan, Path scratchParent) {
  /** The plan as it is printed before a run. */
  @Override
  public String toString() {
    return Stream.of(
            Stream.of(headline()),
            details().stream(),
            warnings().stream().map(warning -> "Warning: " + warning))
        .flatMap(Function.identity())
        .collect(joining("\n"));
  }

  private String headline() {
    Request request = plan.request();
    Iterations iterations = request.mode().iterations();
    long cells = plan.supported().size();
    long millis =
        cells
            * request.rounds()
            * (iterations.warmup() + iterations.measured())
            * iterations.millis();
    return "kvbench %s: %s on %s, %s%s"
        .formatted(
            request.mode(),
            plural(cells, "cell"),
            plural(plan.stores().size(), "store"),
            plural(request.rounds(), "round"),
            millis == 0 ? "" : ", at least " + clock(Duration.ofMillis(millis)));
  }

  /** A line for each shape of data. */
  private List<String> details() {
    List<String> lines = new ArrayList<>();
    plan.supported().stream()
        .collect(
            groupingBy(
                cell ->
                    "%s: %s, %s bytes of data"
                        .formatted(
                            cell.study(), cell.data(), Counts.format(cell.data().flatBytes())),
                LinkedHashMap::new,
                Collectors.counting()))
        .forEach((data, cells) -> lines.add("  " + data + ", " + plural(cells, "cell")));
    return lines;
  }

  /** What would spoil the figures or not fit. */
  public List<String> warnings() {
    // A dry run makes no folder, so the nearest one that exists answers for it.
    Path scratch =
        Stream.iterate(scratchParent.toAbsolutePath(), Path::getParent)
            .filter(Files::exists)
            .findFirst()
            .orElseThrow();
    long largest =
        plan.supported().stream().mapToLong(cell -> cell.data().flatBytes()).max().orElse(0);
    String data =
        "The largest data set, " + Counts.format(largest) + " bytes before any overhead, ";
    List<String> warnings = new ArrayList<>();
    Machine.memoryBackedWarning(scratch, "give --dir a folder on the disk that you will use")
        .ifPresent(warnings::add);
    if (largest > scratch.toFile().getUsableSpace()) {
      warnings.add(data + "does not fit on the scratch disk; lower --entries or change --dir.");
    }
    if (largest > Memory.limit()) {
      warnings.add(data + "does not fit in memory, so reads will not be from a warm cache.");
    }
    return warnings;
  }

  static String clock(Duration time) {
    return String.format(
        Locale.ROOT, "%d:%02d:%02d", time.toHours(), time.toMinutesPart(), time.toSecondsPart());
  }

  private static String plural(long count, String noun) {
    return Counts.format(count) + " " + noun + (count == 1 ? "" : "s");
  }
}

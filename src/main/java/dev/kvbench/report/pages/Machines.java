package dev.kvbench.report.pages;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.kvbench.report.view.Table;
import dev.kvbench.report.view.TableBuilder;
import dev.kvbench.report.words.Formats;
import dev.kvbench.report.words.TimingNotes;
import dev.kvbench.report.words.Words;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Environment;
import dev.kvbench.result.Results;
import dev.kvbench.result.RunFacts;
import dev.kvbench.result.RunPart;
import dev.kvbench.spec.Iterations;
import dev.kvbench.text.Counts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Where a run was measured: on one machine or, if it was merged, on one for each part. */
record Machines(Results results) {

  /** What all parts have in common. */
  Table table() {
    List<Map<String, String>> parts = properties();
    return Table.ofProperties(Maps.filterKeys(parts.get(0), name -> isCommon(name, parts)));
  }

  /** A row for each part, with what sets it apart. Empty if the run was not merged. */
  Optional<Table> parts() {
    List<Map<String, String>> parts = properties();
    if (parts.size() == 1) {
      return Optional.empty();
    }
    TableBuilder<Map<String, String>> table = Table.of(parts);
    parts.get(0).keySet().stream()
        .filter(name -> !isCommon(name, parts))
        .forEach(name -> table.text(name, part -> requireNonNull(part.get(name))));
    return table.buildIfAny();
  }

  /** For the line under the title. */
  List<String> inBrief(String cap) {
    List<List<String>> all =
        results.runs().stream()
            .map(RunPart::environment)
            .map(machine -> describe(machine, cap))
            .distinct()
            .toList();
    Stream<String> merged =
        Stream.of("merged from " + Counts.of(results.parts().size(), "part"))
            .filter(text -> !results.parts().isEmpty());
    return Stream.concat(
            merged,
            all.size() == 1 ? all.get(0).stream() : Stream.of("on different machines" + cap))
        .toList();
  }

  private static List<String> describe(Environment machine, String cap) {
    return List.of(
        cpuOf(machine) + ", " + Formats.bytes((double) machine.memoryBytes()) + cap,
        machine.os() + ", " + machine.fileSystem(),
        "Java " + machine.javaVersion());
  }

  List<String> warnings() {
    return results.parts().stream().map(part -> describe(part.environment(), "")).distinct().count()
            > 1
        ? List.of(
            "This run was merged from different machines. Each chart comes from one of them: compare within a chart, not between two.")
        : List.of();
  }

  /** Which parts these cells, of one chart, come from. Empty if the run was not merged. */
  String of(List<CellResult> cells) {
    if (results.parts().isEmpty()) {
      return "";
    }
    return "Measured in %s, on %s."
        .formatted(
            partsNamed(results.runsOf(cells.get(0))), cpuOf(results.environmentOf(cells.get(0))));
  }

  /** As {@code part 1} or {@code parts 1 and 3}, of places that count from 0. */
  static String partsNamed(List<Integer> places) {
    return (places.size() == 1 ? "part " : "parts ")
        + Words.list(Lists.transform(places, place -> String.valueOf(place + 1)));
  }

  private List<Map<String, String>> properties() {
    return IntStream.range(0, results.runs().size()).mapToObj(this::propertiesOf).toList();
  }

  private static boolean isCommon(String name, List<Map<String, String>> parts) {
    return parts.stream().map(part -> part.get(name)).distinct().count() == 1;
  }

  private Map<String, String> propertiesOf(int place) {
    RunPart part = results.runs().get(place);
    List<CellResult> cells = part.cells().stream().map(results.cells()::get).toList();
    Environment machine = part.environment();
    RunFacts run = part.run();
    Iterations iterations = run.iterations();
    Map<String, String> properties = new LinkedHashMap<>();
    if (results.parts().size() > 1) {
      properties.put("Part", String.valueOf(place + 1));
      properties.put(
          "Studies",
          cells.stream().map(result -> result.cell().study()).distinct().collect(joining(", ")));
      properties.put(
          "Work",
          Counts.of(cells.size(), "measurement")
              + ", "
              + Counts.of(run.rounds(), "round")
              + run.shard().flag().replace(" --", ", "));
    }
    properties.put("CPU", cpuOf(machine));
    properties.put("Memory", Formats.bytes((double) machine.memoryBytes()));
    properties.put("OS", machine.os() + ", " + machine.arch());
    properties.put("File system", machine.fileSystem());
    properties.put("JVM", machine.vmName() + " " + machine.vmVersion());
    properties.put(
        "Heap",
        "up to " + Formats.bytes((double) machine.maxHeapBytes()) + "; " + machine.collectors());
    properties.put(
        "JVM options", machine.jvmArgs().isEmpty() ? "none" : String.join(" ", machine.jvmArgs()));
    properties.put("Harness", "kvbench " + run.kvbenchVersion() + ", JMH " + run.jmhVersion());
    properties.put("Each round of a bulk pass", inWords(iterations));
    String floor = TimingNotes.floorOf(run);
    properties.put(
        "The harness's own cost",
        floor.isEmpty() ? "measured only in a benchmark of bulk passes" : floor);
    properties.put("Steal time", Noise.steal(cells));
    properties.put("Started", run.startedAt());
    properties.put("Seed", String.valueOf(run.seed()));
    return properties;
  }

  private static String inWords(Iterations iterations) {
    if (iterations.untilSteady()) {
      return "a warm-up until steady, capped at %s ms, then at least %s ms measured"
          .formatted(iterations.warmupCapMillis(), iterations.measured() * iterations.millis());
    }
    return iterations.singleShot()
        ? "one pass, no warm-up"
        : "%s warm-up and %s measured iterations of at least %s ms"
            .formatted(iterations.warmup(), iterations.measured(), iterations.millis());
  }

  private static String cpuOf(Environment machine) {
    return machine.cpu() + ", " + Counts.of(machine.cores(), "core");
  }
}

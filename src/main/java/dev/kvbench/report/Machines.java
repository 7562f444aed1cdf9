package dev.kvbench.report;

import dev.kvbench.model.Counts;
import dev.kvbench.model.Environment;
import dev.kvbench.model.Iterations;
import dev.kvbench.model.RunFacts;
import dev.kvbench.model.RunPart;
import dev.kvbench.model.Shard;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Where a run was measured: on one machine or, if it was merged, on one for each part. */
public record Machines(Results results) {
  /** A column for each part. */
  public Table table() {
    List<RunPart> parts = results.runs();
    List<Map<String, String>> values = parts.stream().map(this::propertiesOf).toList();
    List<Table.Column> columns = new ArrayList<>(List.of(Table.text("Property")));
    for (int part = 0; part < parts.size(); part++) {
      columns.add(Table.text(parts.size() == 1 ? "Value" : "Part " + (part + 1)));
    }
    return new Table(
        columns,
        values.get(0).keySet().stream()
            .map(
                name ->
                    Stream.concat(
                            Stream.of(name), values.stream().map(of -> of.getOrDefault(name, "")))
                        .toList())
            .toList());
  }

  /** For the line under the title. */
  List<String> inBrief(String cap) {
    List<List<String>> all =
        results.runs().stream()
            .map(RunPart::environment)
            .map(
                machine ->
                    List.of(
                        cpuOf(machine) + ", " + Formats.bytes((double) machine.memoryBytes()) + cap,
                        machine.os() + ", " + machine.fileSystem(),
                        "Java " + machine.javaVersion()))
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

  List<String> warnings() {
    Shard shard = results.run().shard();
    if (shard.count() > 1) {
      return List.of(
          "This is shard %s of a run%s. The command merge joins it with the others."
              .formatted(
                  shard,
                  results.cells().isEmpty()
                      ? ", which has fewer charts than shards, and none for this one"
                      : ""));
    }
    return results.parts().size() > 1
            && results.parts().stream().map(RunPart::cells).distinct().count() > 1
        ? List.of(
            "This run was merged from parts. Each chart comes from one machine: compare within a chart, not between two.")
        : List.of();
  }

  /** Which parts these cells, of one chart, come from. Empty if the run was not merged. */
  String of(List<CellResult> cells) {
    if (results.parts().isEmpty()) {
      return "";
    }
    List<String> parts =
        results.runsOf(cells.get(0)).stream().map(part -> String.valueOf(part + 1)).toList();
    return "Measured in part%s %s, on %s."
        .formatted(
            parts.size() == 1 ? "" : "s",
            Formats.list(parts),
            cpuOf(results.environmentOf(cells.get(0))));
  }

  private Map<String, String> propertiesOf(RunPart part) {
    Environment machine = part.environment();
    RunFacts run = part.run();
    Iterations iterations = run.iterations();
    Map<String, String> properties = new LinkedHashMap<>();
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
        "Harness floor", floor.isEmpty() ? "measured only in a benchmark of bulk passes" : floor);
    properties.put(
        "Steal time", Noise.steal(part.cells().stream().map(results.cells()::get).toList()));
    properties.put("Started", run.startedAt());
    properties.put("Seed", String.valueOf(run.seed()));
    if (!results.parts().isEmpty()) {
      properties.put(
          "Work",
          Counts.of(part.cells().size(), "cell")
              + ", "
              + Counts.of(run.rounds(), "round")
              + run.shard().flag().replace(" --", ", "));
    }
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

package dev.kvbench.result;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kvbench.model.BadInputException;
import dev.kvbench.result.v1.Format1;
import dev.kvbench.result.v2.Format2;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Traffic;
import dev.kvbench.spec.Workload;
import dev.kvbench.stats.Histograms;
import dev.kvbench.text.Json;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads and writes {@code results.json}. */
public final class ResultsFile {
  public static final String NAME = "results.json";

  private static final int SNIFFED_BYTES = 256;

  private ResultsFile() {}

  /** Replaces the file, and removes the journal, whose entries it now holds. */
  public static void write(Results results, Path folder) throws IOException {
    AtomicFile.write(folder.resolve(NAME), Json.pretty(results));
    Files.deleteIfExists(folder.resolve(Journal.NAME));
  }

  /**
   * Whether a path means a run: its folder, or its file under any name. JMH's may be called
   * results.json too.
   */
  public static boolean isRun(Path path) {
    if (!Files.isRegularFile(path)) {
      return Files.isDirectory(path)
          || (!Files.exists(path) && !String.valueOf(path.getFileName()).contains("."));
    }
    try (InputStream start = Files.newInputStream(path)) {
      return new String(start.readNBytes(SNIFFED_BYTES), UTF_8)
          .matches("(?s)\\W*\\{\\s*\"(formatVersion|cells)\".*");
    } catch (IOException unreadable) {
      return path.endsWith(NAME);
    }
  }

  public static Path fileOf(Path run) {
    return Files.isRegularFile(run) ? run : run.resolve(NAME);
  }

  /** Takes a run's folder, or the file itself. */
  public static Results read(Path run) {
    Path file = fileOf(run);
    try {
      // The journal comes first: a live run may move it into the file between the two reads.
      String journal = Journal.beside(file);
      JsonNode json = Json.MAPPER.readTree(Files.readAllBytes(file));
      if (!json.path("formatVersion").isInt()) {
        throw damaged(
            file,
            json.isMissingNode() ? "it is empty" : "its formatVersion is missing or no integer");
      }
      int version = json.path("formatVersion").intValue();
      if (version < 1 || version > Results.FORMAT_VERSION) {
        throw new BadInputException(
            "%s has format version %s, and this kvbench reads versions 1 to %s; use the release that wrote it or a later one"
                .formatted(file, version, Results.FORMAT_VERSION));
      }
      if (version <= 1) {
        Format1.migrate((ObjectNode) json, Format2::labelOf);
      }
      if (version <= 2) {
        Format2.migrate((ObjectNode) json, version);
      }
      return checked(
          Journal.replay(
              journal,
              Json.MAPPER.treeToValue(json, Results.class),
              file,
              version <= 2 ? Format2::migrateJournalEntry : entry -> {}),
          file);
    } catch (JsonMappingException e) {
      String where =
          e.getPath().stream()
              .map(
                  step ->
                      step.getFieldName() == null
                          ? "[" + step.getIndex() + "]"
                          : "." + step.getFieldName())
              .collect(joining());
      throw damaged(
          file,
          "at $"
              + where
              + ": "
              + (e.getCause() instanceof BadInputException refusal
                  ? refusal.getMessage()
                  : "missing, unknown or of the wrong type"));
    } catch (JsonProcessingException e) {
      throw damaged(
          file,
          "its JSON breaks"
              + (e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNr()));
    } catch (IOException e) {
      throw new BadInputException("cannot read " + file, e, "give the folder that a run wrote");
    }
  }

  /** Checks what the JSON mapping cannot: that the parts refer to each other, and hold figures. */
  private static Results checked(Results results, Path file) {
    Set<Integer> claimed =
        results.runs().stream().flatMap(part -> part.cells().stream()).collect(Collectors.toSet());
    if (!claimed.equals(
        IntStream.range(0, results.cells().size()).boxed().collect(Collectors.toSet()))) {
      throw damaged(file, "its parts do not list its measurements");
    }
    for (CellResult result : results.cells()) {
      Cell cell = result.cell();
      if (results.stores().stream().noneMatch(store -> store.id().equals(cell.store()))
          || results.studies().stream().noneMatch(study -> study.name().equals(cell.study()))) {
        throw damaged(file, "it does not describe the store or study of " + cell);
      }
      if (!IntStream.range(0, result.samples().size())
          .allMatch(i -> result.samples().get(i).round() == i + 1)) {
        throw damaged(file, "the rounds of " + cell + " do not count up from 1");
      }
      boolean sizeOnly = results.study(cell.study()).sizeOnly();
      if (result.ok()
          && (result.conditions() == null
              || !result.measured().stream()
                  .allMatch(round -> isWhole(round, cell.workload(), sizeOnly)))) {
        throw damaged(file, "a sample of " + cell + " has no usable figure");
      }
    }
    return results;
  }

  private static boolean holds(Outcome.Measured round, Set<Metric> metrics) {
    return round.iterations().keySet().equals(metrics)
        && round.histograms().values().stream().allMatch(Histograms::isValid)
        && round.figures().values().stream()
            .flatMap(figures -> figures.values().stream())
            .allMatch(value -> value >= 0)
        && round.iterations().getOrDefault(Metric.TIME, List.of()).stream()
            .allMatch(time -> time > 0)
        && round.iterations().values().stream()
            .allMatch(
                values ->
                    !values.isEmpty()
                        && values.stream().allMatch(value -> Double.isFinite(value) && value >= 0));
  }

  private static boolean isWhole(Outcome.Measured round, Workload workload, boolean sizeOnly) {
    boolean timed = round.figure(Metric.TIME).orElse(0.0) > 0;
    return workload.match(
        pass -> holds(round, sizeOnly ? Set.of(Metric.DISK) : pass.iterationMetrics()),
        traffic ->
            timed && holds(round, Set.of()) && (!traffic.searches() || endsSearch(round, traffic)),
        replay -> timed && holds(round, Set.of()),
        recovery ->
            (recovery.cutsPower() ? countsImages(round) : countsDamage(round))
                && holds(round, Set.of()));
  }

  private static boolean endsSearch(Outcome.Measured round, Traffic traffic) {
    return round.figure(Metric.MAX_RATE).isPresent()
        && !round.probes().isEmpty()
        && round.probes().stream()
            .allMatch(probe -> probe.latencies().size() == traffic.procedure().slo().size());
  }

  private static boolean countsImages(Outcome.Measured round) {
    return Stream.concat(Stream.of(Metric.COMMIT_TIME), Metric.COUNTS_OF_IMAGES.stream())
        .allMatch(metric -> round.figure(metric).isPresent());
  }

  private static boolean countsDamage(Outcome.Measured round) {
    return round.figure(Metric.ACKNOWLEDGED).isPresent()
        && round
            .figure(Metric.OPENED)
            .filter(
                opened ->
                    opened == 0
                        || Stream.of(Metric.FIRST_READ, Metric.LOST, Metric.WRONG, Metric.TORN)
                            .allMatch(metric -> round.figure(metric).isPresent()))
            .isPresent();
  }

  private static BadInputException damaged(Path file, String why) {
    return new BadInputException(
        "%s is not a whole results file (%s); restore it, or repeat the run".formatted(file, why));
  }
}

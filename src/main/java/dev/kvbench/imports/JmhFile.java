package dev.kvbench.imports;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Streams;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Limits;
import dev.kvbench.result.JmhJson;
import dev.kvbench.result.Results;
import dev.kvbench.stats.Groups;
import dev.kvbench.text.Counts;
import dev.kvbench.text.Json;
import dev.kvbench.text.Names;
import dev.kvbench.text.TextFile;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/**
 * The results in one file.
 *
 * @param traits what it says of how they were measured
 * @param smoketest whether it is a kvbench smoketest's
 */
public record JmhFile(
    String name, List<Score> scores, Map<String, String> traits, boolean smoketest) {
  static final String REMEDY = "give a file that JMH wrote with -rf json, csv or scsv";

  /** A profiler adds many rows to each result. */
  static final int MAX_ROWS = 25 * Limits.CELLS;

  private static final int SNIFFED_CHARACTERS = 4096;

  /** Each is named for its file or, where that is not enough, for its path. */
  public static List<JmhFile> readAll(List<Path> files, StoreBenchmarks known) {
    return Streams.zip(
            files.stream(), Names.ofFiles(files).stream(), (file, name) -> read(file, name, known))
        .toList();
  }

  public static JmhFile read(Path file, String name, StoreBenchmarks known) {
    try (BufferedReader text = TextFile.open(file)) {
      List<JmhEntry> entries =
          isJson(text) ? JsonEntries.read(file, text) : CsvEntries.read(file, text);
      if (entries.isEmpty()) {
        throw new BadInputException(
            file + " holds no results; run JMH again, and look for its errors");
      }
      return of(name, entries, known);
    } catch (IOException e) {
      throw new BadInputException("cannot read " + file, e, REMEDY);
    }
  }

  /** A run's bulk timings, as its {@code jmh.json} has them. */
  public static JmhFile of(String name, Results results, StoreBenchmarks known) {
    JsonNode all = Json.MAPPER.valueToTree(JmhJson.benchmarks(results));
    return of(name, all.valueStream().map(JsonEntries::entryOf).toList(), known);
  }

  static void mustNotExceedLimit(List<JmhEntry> entries) {
    if (entries.size() > Limits.CELLS) {
      throw new BadInputException(
          "the file has over " + Counts.format(Limits.CELLS) + " results; split it");
    }
  }

  private static JmhFile of(String name, List<JmhEntry> entries, StoreBenchmarks known) {
    Map<Object, Integer> seen = new HashMap<>();
    List<Score> scores = new ArrayList<>();
    for (JmhEntry entry : entries) {
      try {
        Score score = known.scoreOf(entry);
        int count = seen.merge(score.identity(), 1, Integer::sum);
        scores.add(count == 1 ? score : score.asRepeat(count));
      } catch (BadInputException e) {
        throw new BadInputException(
            name + ", " + Names.brief(entry.benchmark()) + ": " + e.getMessage());
      }
    }
    return new JmhFile(
        name,
        scores,
        Groups.joined(entries.stream().map(JmhEntry::traits).toList()),
        entries.stream().anyMatch(JmhEntry::smoketest));
  }

  private static boolean isJson(BufferedReader text) throws IOException {
    char[] start = new char[SNIFFED_CHARACTERS];
    text.mark(start.length);
    int length = IOUtils.read(text, start);
    text.reset();
    // A title above a CSV header may start with a bracket too.
    return Pattern.compile("\\s*(\\{|\\[\\s*([\\[\\]{\"\\d]|$))")
        .matcher(new String(start, 0, length))
        .lookingAt();
  }
}

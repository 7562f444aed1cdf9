package dev.kvbench.result;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import dev.kvbench.model.BadInputException;
import dev.kvbench.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The samples that a run has taken since it last wrote {@code results.json}, one on each line.
 * Appending takes the same time for every sample, whereas rewriting that file takes ever longer.
 */
public final class Journal {
  public static final String NAME = "results.journal";

  /** A new sample or profile of the cell at this place in {@link Results#cells}. */
  public record Entry(
      int cell,
      @JsonSetter(nulls = Nulls.SET) @Nullable Sample sample,
      @JsonSetter(nulls = Nulls.SET) @Nullable Conditions conditions,
      String profile) {
    /** Applying it twice changes nothing, so a kill may leave a journal that is already saved. */
    public void applyTo(List<CellResult> cells) {
      CellResult result = cells.get(cell);
      if (sample == null) {
        cells.set(cell, result.withProfile(profile));
      } else if (sample.round() > result.samples().size()) {
        cells.set(cell, result.with(sample, conditions));
      }
    }
  }

  private Journal() {}

  /** Returns once the entries are on disk. */
  public static void append(Path folder, List<Entry> entries) throws IOException {
    Files.writeString(
        folder.resolve(NAME),
        entries.stream().map(entry -> Json.line(entry) + "\n").collect(joining()),
        StandardOpenOption.CREATE,
        StandardOpenOption.APPEND,
        StandardOpenOption.DSYNC);
  }

  /** The whole lines of the journal beside a results file. A kill may have cut the last short. */
  static String beside(Path file) throws IOException {
    try {
      String text =
          file.endsWith(ResultsFile.NAME)
              ? new String(Files.readAllBytes(file.resolveSibling(NAME)), UTF_8)
              : "";
      return text.substring(0, text.lastIndexOf('\n') + 1);
    } catch (NoSuchFileException finished) {
      return "";
    }
  }

  /** {@code migration} brings an entry of an earlier format up to date. */
  static Results replay(String lines, Results saved, Path file, Consumer<JsonNode> migration) {
    List<CellResult> cells = new ArrayList<>(saved.cells());
    int number = 0;
    for (String line : Splitter.on('\n').omitEmptyStrings().split(lines)) {
      number++;
      try {
        JsonNode entry = Json.MAPPER.readTree(line);
        migration.accept(entry);
        Json.MAPPER.treeToValue(entry, Entry.class).applyTo(cells);
      } catch (JsonProcessingException | RuntimeException e) {
        throw new BadInputException(
            "%s is damaged at line %s; remove the lines from there on, and resume the run"
                .formatted(file.resolveSibling(NAME), number));
      }
    }
    return new Results(
        saved.formatVersion(),
        saved.run(),
        saved.environment(),
        saved.stores(),
        saved.studies(),
        cells,
        saved.parts());
  }
}

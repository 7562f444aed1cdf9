package dev.kvbench.imports;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import com.google.common.primitives.Ints;
import dev.kvbench.export.ResultsCsv;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Limits;
import dev.kvbench.result.Results;
import dev.kvbench.result.RowKey;
import dev.kvbench.spec.Metric;
import dev.kvbench.stats.Estimate;
import dev.kvbench.text.Counts;
import dev.kvbench.text.CsvReader;
import dev.kvbench.text.Names;
import dev.kvbench.text.OptionsText;
import dev.kvbench.text.TextFile;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Reads a {@code results.csv}, also as a spreadsheet has saved it. */
public final class ResultsCsvFile {

  private static final List<String> COLUMNS = Splitter.on(',').splitToList(ResultsCsv.HEADER);
  private static final String REMEDY = "give the results.csv that a run wrote, or its folder";

  /** A cell of traffic has a row for each metric of each second. */
  private static final int MAX_ROWS = 100 * Limits.CELLS;

  /** {@code figure} is empty for a cell that has none. */
  public record Row(
      RowKey key, String store, String status, String metric, Optional<Estimate> figure) {}

  private ResultsCsvFile() {}

  /** False for a file that cannot be read, too. */
  public static boolean isOne(Path file) {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try (BufferedReader text = TextFile.open(file)) {
      return CsvReader.from(file, text, ResultsCsvFile::isHeader).isPresent();
    } catch (IOException | BadInputException other) {
      return false;
    }
  }

  public static List<Row> read(Path file) {
    try (BufferedReader text = TextFile.open(file)) {
      return read(file, text);
    } catch (IOException e) {
      throw new BadInputException("cannot read " + file, e, REMEDY);
    }
  }

  /** The rows that a run's own file has. */
  public static List<Row> of(Path run, Results results) {
    try {
      return read(run, new BufferedReader(new StringReader(ResultsCsv.render(results))));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<Row> read(Path file, BufferedReader text) throws IOException {
    CsvReader csv =
        CsvReader.from(file, text, ResultsCsvFile::isHeader)
            .orElseThrow(
                () ->
                    new BadInputException(
                        file + " is no results.csv, as the other side is; " + REMEDY));
    Map<String, Integer> places =
        Maps.toMap(
            COLUMNS,
            name ->
                csv.column(name)
                    .orElseThrow(() -> csv.refusal("there is no column " + name + "; " + REMEDY)));
    Map<Long, List<String>> lines = new LinkedHashMap<>();
    for (List<String> cells = csv.next(); cells != null; cells = csv.next()) {
      csv.mustFitHeader(cells);
      lines.put(csv.line(), cells);
      if (lines.size() > MAX_ROWS) {
        throw csv.refusal(
            "the file has over " + Counts.format(MAX_ROWS) + " rows; compare the runs' folders");
      }
    }
    List<String> numbers =
        lines.values().stream()
            .flatMap(
                cells -> Stream.of("value", "low", "high").map(name -> cellOf(cells, places, name)))
            .toList();
    Numerals numerals = new Numerals();
    numbers.forEach(numerals::learnFrom);
    if (csv.delimiter() == ',' && numbers.stream().noneMatch(number -> number.contains(","))) {
      // As kvbench writes it, 812.345 has decimals.
      numerals.learnFrom("0.5");
    }
    List<Row> rows = new ArrayList<>();
    lines.forEach(
        (line, cells) -> {
          try {
            rows.add(rowOf(name -> cellOf(cells, places, name), numerals));
          } catch (BadInputException e) {
            throw csv.refusal(line, String.valueOf(e.getMessage()));
          }
        });
    return rows;
  }

  private static Row rowOf(UnaryOperator<String> cell, Numerals numerals) {
    String status =
        Names.find(
            "status",
            cell.apply("status"),
            List.of("ok", "failed", "timeout", "unsupported"),
            Function.identity());
    if (status.equals("ok")
        && Stream.of(Metric.values())
            .noneMatch(metric -> metric.toString().equalsIgnoreCase(cell.apply("metric")))) {
      throw new BadInputException(
          "'%s' is no metric of a run; %s".formatted(Names.brief(cell.apply("metric")), REMEDY));
    }
    ToDoubleFunction<String> number = name -> numerals.parse(name, cell.apply(name));
    ToLongFunction<String> count =
        name ->
            cell.apply(name).isEmpty()
                ? 0
                : Math.round(numerals.parse(name, CsvReader.whole(cell.apply(name))));
    Optional<Estimate> figure =
        !status.equals("ok")
            ? Optional.empty()
            : Optional.of(
                new Estimate(
                    number.applyAsDouble("value"),
                    cell.apply("low").isEmpty() && cell.apply("high").isEmpty()
                        ? Optional.empty()
                        : Optional.of(
                            new Estimate.Interval(
                                number.applyAsDouble("low"), number.applyAsDouble("high")))));
    if (figure.filter(known -> known.low() > known.high()).isPresent()) {
      throw new BadInputException("low is above high; " + REMEDY);
    }
    return new Row(
        new RowKey(
            cell.apply("study"),
            cell.apply("operation"),
            count.applyAsLong("entries"),
            cell.apply("keys"),
            count.applyAsLong("valueSize"),
            cell.apply("order"),
            Ints.saturatedCast(count.applyAsLong("threads")),
            OptionsText.of(OptionsText.parse(cell.apply("options")))),
        cell.apply("store"),
        status,
        cell.apply("metric"),
        figure);
  }

  private static String cellOf(List<String> cells, Map<String, Integer> places, String name) {
    return CsvReader.cell(cells, requireNonNull(places.get(name)));
  }

  private static boolean isHeader(List<String> cells) {
    return CsvReader.countNamed(cells, "study", "status", "metric") == 3;
  }
}

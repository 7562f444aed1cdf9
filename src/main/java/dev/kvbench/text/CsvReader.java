package dev.kvbench.text;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Limits;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/**
 * Reads a CSV file row by row. Its delimiter is the one that gives a header which the caller
 * recognises. Lines above the header are a title, and blank rows are skipped.
 */
public final class CsvReader {
  private static final List<Character> DELIMITERS = List.of(',', ';', '\t', '|');
  private static final int TITLE_LINES = 50;
  private static final CharMatcher SPACING = CharMatcher.anyOf(" _-\u00a0");

  private final Path file;
  private final RowLimit text;
  private final CSVParser parser;
  private final Iterator<CSVRecord> records;
  private final List<String> title;
  private final List<String> first;
  private final char delimiter;
  private long line;
  private long linesRead;

  private CsvReader(
      RowLimit text, Reader rest, List<String> title, List<String> first, char delimiter)
      throws IOException {
    this.file = text.file;
    this.text = text;
    this.parser = formatOf(delimiter).parse(rest);
    this.records = parser.iterator();
    this.title = title;
    this.first = first;
    this.delimiter = delimiter;
  }

  /** Starts at the first row that passes the test, if there is one near the top. */
  public static Optional<CsvReader> from(
      Path file, BufferedReader text, Predicate<List<String>> first) throws IOException {
    List<String> title = new ArrayList<>();
    RowLimit limit = new RowLimit(file, text);
    BufferedReader lines = new BufferedReader(limit);
    while (title.size() < TITLE_LINES) {
      limit.startRow(title.size() + 1L);
      String line = lines.readLine();
      if (line == null) {
        break;
      }
      for (char delimiter : DELIMITERS) {
        List<String> cells = split(line, delimiter);
        if (first.test(cells)) {
          return Optional.of(new CsvReader(limit, lines, title, cells, delimiter));
        }
      }
      title.add(Names.brief(line));
    }
    return Optional.empty();
  }

  /** The place of the one column with this name, whatever its case and spacing. */
  public OptionalInt column(String name) {
    int[] places =
        IntStream.range(0, first.size()).filter(i -> isNamed(first.get(i), name)).toArray();
    if (places.length > 1) {
      throw refusal("there are two columns named " + name + "; rename one");
    }
    return IntStream.of(places).findFirst();
  }

  /**
   * The plain digits of a whole number that a spreadsheet has given decimals, grouping or an
   * exponent. Any other text comes back as it is, and so does 1.000, which may be one or a
   * thousand.
   */
  public static String whole(String cell) {
    if (CharMatcher.inRange('0', '9').matchesAllOf(cell) || cell.matches("\\d+[.,]000")) {
      return cell;
    }
    if (cell.matches("[1-9]\\d{0,2}([., '\u00a0\u202f])\\d{3}(\\1\\d{3}){0,5}")) {
      return cell.replaceAll("\\D", "");
    }
    return cell.matches("\\d{1,15}[.,]00?|\\d([.,]\\d+)?[eE]\\+?\\d\\d?")
        ? Counts.plain(Double.parseDouble(cell.replace(',', '.')))
        : cell;
  }

  /** How many of the names a row has as headings. */
  public static long countNamed(List<String> row, String... names) {
    return Stream.of(names)
        .filter(name -> row.stream().anyMatch(cell -> isNamed(cell, name)))
        .count();
  }

  /** Empty past the row's end, since spreadsheets differ in whether they save empty cells there. */
  public static String cell(List<String> row, int column) {
    return column >= 0 && column < row.size() ? row.get(column) : "";
  }

  public static boolean isNamed(String heading, String name) {
    return SPACING.removeFrom(heading).equalsIgnoreCase(SPACING.removeFrom(name));
  }

  /** The next row's cells, stripped; null after the last. */
  public @Nullable List<String> next() throws IOException {
    try {
      while (true) {
        line = linesRead + 1;
        text.startRow(line());
        if (!records.hasNext()) {
          return null;
        }
        String[] cells = records.next().values();
        linesRead = parser.getCurrentLineNumber();
        int characters = 0;
        for (int column = 0; column < cells.length; column++) {
          cells[column] = cells[column].strip();
          characters += cells[column].length();
        }
        if (characters > Limits.CHARACTERS) {
          throw RowLimit.tooLong(file, line());
        }
        if (linesRead > line && looksLikeSeveralRows(cells)) {
          throw refusal(
              "a quote opens here and takes in the rows down to line %s; remove it or, if it is part of the text, double it and quote the cell"
                  .formatted(title.size() + 1 + linesRead));
        }
        if (characters > 0) {
          return Arrays.asList(cells);
        }
      }
    } catch (UncheckedIOException e) {
      if (e.getCause() instanceof CSVException) {
        throw refusal("a quote opens here and never closes; close it");
      }
      throw requireNonNull(e.getCause());
    }
  }

  /** The row that passed the test. {@link #next} starts after it. */
  public List<String> first() {
    return first;
  }

  /** Whether the last line has its end. It is known once {@link #next} has returned null. */
  public boolean endsWithLineEnd() {
    return text.last == '\n' || text.last == '\r';
  }

  /** The start of each line above the first row. */
  public List<String> title() {
    return title;
  }

  public char delimiter() {
    return delimiter;
  }

  /** The line that the current row starts on. */
  public long line() {
    return title.size() + 1 + line;
  }

  /** Cells beyond the header's mean a delimiter inside a cell, which has shifted the others. */
  public void mustFitHeader(List<String> row) {
    if (row.size() > first.size()
        && !String.join("", row.subList(first.size(), row.size())).isEmpty()) {
      throw refusal(
          "it has more cells than the header; quote any cell with a '%s' in it"
              .formatted(delimiter));
    }
  }

  /** A refusal that names the current row's line. */
  public BadInputException refusal(String causeAndRemedy) {
    return refusal(line(), causeAndRemedy);
  }

  public BadInputException refusal(long at, String causeAndRemedy) {

    return new BadInputException("%s, line %s: %s".formatted(file, at, causeAndRemedy));
  }

  /**
   * Whether every further line within a row's quotes would be a whole row by itself. Text seldom
   * holds tabs. Where it holds commas, spaces stand around them.
   */
  private boolean looksLikeSeveralRows(String[] cells) {
    List<List<String>> further =
        String.join(String.valueOf(delimiter), cells)
            .lines()
            .skip(1)
            .filter(one -> !one.isBlank())
            .map(Splitter.on(delimiter)::splitToList)
            .toList();
    return first.size() > 1
        && !further.isEmpty()
        && further.stream()
            .allMatch(
                row ->
                    row.size() == first.size()
                        && (delimiter == '\t'
                            || (row.get(0).matches("\\S+") && row.get(1).matches("\\S.*"))));
  }

  private static CSVFormat formatOf(char delimiter) {
    return CSVFormat.RFC4180
        .builder()
        .setDelimiter(delimiter)
        .setIgnoreSurroundingSpaces(true)
        .setTrailingData(true)
        .get();
  }

  private static List<String> split(String line, char delimiter) throws IOException {
    try (CSVParser row = CSVParser.parse(line, formatOf(delimiter))) {
      return row.stream().flatMap(CSVRecord::stream).map(String::strip).toList();
    } catch (UncheckedIOException strayQuote) {
      return List.of();
    }
  }
}

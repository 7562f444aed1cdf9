package dev.kvbench.input;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Counts;
import dev.kvbench.model.Limits;
import dev.kvbench.model.Names;
import java.io.BufferedReader;
import java.io.FilterReader;
import java.io.IOException;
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
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a CSV file, one at a time. The delimiter is whichever gives a first row that the
 * caller knows; what stands above that row is a title. Blank rows are passed over.
 */
public final class Sheet {
  private static final List<Character> DELIMITERS = List.of(',', ';', '\t', '|');
  private static final int TITLE_LINES = 50;

  /** The parser reads this far ahead of the row that it is at. */
  private static final int READ_AHEAD = 1 << 14;

  private final Path file;
  private final Leash text;
  private final CSVParser parser;
  private final Iterator<CSVRecord> records;
  private final List<String> title;
  private final List<String> first;
  private final char delimiter;
  private long line;
  private long linesRead;

  private Sheet(
      Path file, BufferedReader rest, List<String> title, List<String> first, char delimiter)
      throws IOException {
    this.file = file;
    this.text = new Leash(rest);
    this.parser = formatOf(delimiter).parse(text);
    this.records = parser.iterator();
    this.title = title;
    this.first = first;
    this.delimiter = delimiter;
  }

  /** Starts at the first row that passes the test, if there is one near the top. */
  public static Optional<Sheet> from(Path file, BufferedReader text, Predicate<List<String>> first)
      throws IOException {
    List<String> title = new ArrayList<>();
    for (String line = lineOf(text);
        line != null && title.size() < TITLE_LINES;
        line = lineOf(text)) {
      if (line.length() > Limits.CHARACTERS) {
        throw refusal(file, title.size() + 1L, tooLong());
      }
      for (char delimiter : DELIMITERS) {
        List<String> cells = split(line, delimiter);
        if (first.test(cells)) {
          return Optional.of(new Sheet(file, text, title, cells, delimiter));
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

  public static boolean isNamed(String heading, String name) {
    return CharMatcher.anyOf(" _-\u00a0").removeFrom(heading).equalsIgnoreCase(name);
  }

  /** The next row's cells, stripped; null after the last. */
  public @Nullable List<String> next() throws IOException {
    try {
      while (true) {
        line = linesRead + 1;
        text.slack = Limits.CHARACTERS + READ_AHEAD;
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
          throw refusal(tooLong());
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
    return refusal(file, at, causeAndRemedy);
  }

  private static BadInputException refusal(Path file, long line, String causeAndRemedy) {
    return new BadInputException("%s, line %s: %s".formatted(file, line, causeAndRemedy));
  }

  private static String tooLong() {
    return "the line has over %s characters; check that the file is CSV, and that its quotes close"
        .formatted(Counts.format(Limits.CHARACTERS));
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

  /** {@code readLine} would take all of a file that has no line ends. */
  private static @Nullable String lineOf(BufferedReader text) throws IOException {
    StringBuilder line = new StringBuilder();
    int next = text.read();
    if (next < 0) {
      return null;
    }
    while (next >= 0 && next != '\n' && next != '\r' && line.length() <= Limits.CHARACTERS) {
      line.append((char) next);
      next = text.read();
    }
    if (next == '\r') {
      text.mark(1);
      if (text.read() != '\n') {
        text.reset();
      }
    }
    return line.toString();
  }

  /** Stops the parser from gathering an endless row. */
  private final class Leash extends FilterReader {
    private long slack;
    private char last = '\n';

    Leash(BufferedReader text) {
      super(text);
    }

    @Override
    public int read(char[] into, int offset, int length) throws IOException {
      if (slack < 0) {
        throw refusal(tooLong());
      }
      int count = super.read(into, offset, length);
      slack -= count;
      last = count > 0 ? into[offset + count - 1] : last;
      return count;
    }
  }
}

package dev.kvbench.imports;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.kvbench.model.BadInputException;
import dev.kvbench.text.Counts;
import dev.kvbench.text.CsvReader;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads JMH's CSV and SCSV. A secondary result is a further row, named {@code benchmark:label}. */
final class CsvEntries {
  private static final Pattern PARAM = Pattern.compile("(?i)param:[ _]*(.+)");
  private static final Pattern ERROR = Pattern.compile("(?i)score[ _-]*error.*");

  private record Row(long line, List<String> cells) {
    String cell(int column) {
      return CsvReader.cell(cells, column);
    }
  }

  private final CsvReader sheet;
  private final List<String> header;
  private final int benchmark;
  private final int mode;
  private final int threads;
  private final int score;
  private final int error;
  private final int unit;
  private final Numerals numerals = new Numerals();
  private final List<JmhEntry> entries = new ArrayList<>();
  private final Map<Object, JmhEntry> latest = new HashMap<>();

  private CsvEntries(CsvReader sheet) {
    this.sheet = sheet;
    this.header = sheet.first();
    this.benchmark = column("Benchmark");
    this.mode = column("Mode");
    this.threads = column("Threads");
    this.score = column("Score");
    this.error = Iterables.indexOf(header, heading -> ERROR.matcher(heading).matches());
    this.unit = column("Unit");
  }

  static List<JmhEntry> read(Path file, BufferedReader text) throws IOException {
    CsvReader sheet =
        CsvReader.from(file, text, CsvEntries::isHeader)
            .orElseThrow(
                () ->
                    new BadInputException(
                        file
                            + " is neither JMH's JSON nor a CSV with its columns Benchmark and Score; "
                            + JmhFile.REMEDY));
    return new CsvEntries(sheet).entries();
  }

  private List<JmhEntry> entries() throws IOException {
    List<Row> rows = new ArrayList<>();
    for (List<String> cells = sheet.next(); cells != null; cells = sheet.next()) {
      Row row = new Row(sheet.line(), cells);
      if (isHeader(cells) && !cells.equals(header)) {
        throw sheet.refusal(
            "a second table starts here, with other columns; keep each in a file of its own");
      }
      sheet.mustFitHeader(cells);
      if (cells.size() < header.size()) {
        throw sheet.refusal(
            "it has %s of the header's %s cells, so the file may be cut short; restore or remove the line"
                .formatted(cells.size(), header.size()));
      }
      if (!cells.equals(header)) {
        numerals.learnFrom(row.cell(score));
        numerals.learnFrom(row.cell(error));
        rows.add(row);
      }
      if (rows.size() > JmhFile.MAX_ROWS) {
        throw sheet.refusal(
            "the file has over " + Counts.format(JmhFile.MAX_ROWS) + " rows; split it");
      }
    }
    mustNotEndWithinACell(rows);
    List<Row> early = new ArrayList<>();
    for (Row row : rows) {
      if (!add(row)) {
        early.add(row);
      }
    }
    for (Row row : early) {
      if (!add(row)) {
        throw sheet.refusal(
            row.line(),
            "this secondary result has no primary one; restore that row, or remove this");
      }
    }
    return entries;
  }

  /**
   * JMH ends every line. Without that, a last cell of 100 below one of 1000 may have lost a digit.
   */
  private void mustNotEndWithinACell(List<Row> rows) {
    if (sheet.endsWithLineEnd() || rows.isEmpty()) {
      return;
    }
    Row last = rows.get(rows.size() - 1);
    int column = header.size() - 1;
    List<String> above =
        rows.subList(0, rows.size() - 1).stream().map(row -> row.cell(column)).toList();
    if (!above.contains(last.cell(column))
        && above.stream().anyMatch(cell -> cell.startsWith(last.cell(column)))) {
      throw sheet.refusal(
          last.line(),
          "the file may be cut short in this line's last cell; restore it or, if it is whole, end the line");
    }
  }

  /** False for a secondary result whose primary one has not been met. */
  private boolean add(Row row) {
    try {
      List<String> name = Splitter.on(':').limit(2).splitToList(row.cell(benchmark));
      if (name.get(0).isEmpty() || row.cell(unit).isEmpty()) {
        throw new BadInputException("this row lacks its Benchmark or Unit; mend or remove it");
      }
      Reading reading =
          Reading.of(
              numerals.parse("Score", row.cell(score)),
              row.cell(error).isEmpty()
                  ? Double.NaN
                  : numerals.parse("Score Error", row.cell(error)),
              row.cell(unit));
      JmhEntry entry = entryOf(name.get(0), row, reading);
      Object key = List.of(entry.benchmark(), entry.mode(), entry.threads(), entry.params());
      if (name.size() == 1) {
        entries.add(entry);
        JmhFile.mustNotExceedLimit(entries);
        latest.put(key, entry);
        return true;
      }
      JmhEntry primary = latest.get(key);
      if (primary != null) {
        primary.secondary().put(JmhEntry.labelOf(name.get(0), name.get(1)), reading);
      }
      return primary != null;
    } catch (BadInputException e) {
      throw sheet.refusal(row.line(), String.valueOf(e.getMessage()));
    }
  }

  private JmhEntry entryOf(String name, Row row, Reading reading) {
    Map<String, String> params = new TreeMap<>();
    for (int column = 0; column < header.size(); column++) {
      Matcher param = PARAM.matcher(header.get(column));
      String value = row.cell(column);
      if (param.matches() && !value.isEmpty()) {
        // A spreadsheet writes TRUE.
        params.put(
            param.group(1),
            value.matches("(?i)true|false") ? value.toLowerCase(Locale.ROOT) : value);
      }
    }
    return new JmhEntry(
        name,
        JmhEntry.modeOf(row.cell(mode)),
        (int) Counts.parse("Threads", CsvReader.whole(row.cell(threads)), Integer.MAX_VALUE),
        params,
        1,
        reading,
        new TreeMap<>(),
        List.of(),
        false,
        Map.of());
  }

  private int column(String name) {
    return sheet
        .column(name)
        .orElseThrow(
            () -> sheet.refusal("the header has no column " + name + "; " + JmhFile.REMEDY));
  }

  private static boolean isHeader(List<String> row) {
    return CsvReader.countNamed(row, "Benchmark", "Score") == 2;
  }
}

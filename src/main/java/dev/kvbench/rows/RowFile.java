package dev.kvbench.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Limits;
import dev.kvbench.text.Counts;
import dev.kvbench.text.CsvReader;
import dev.kvbench.text.LineReader;
import dev.kvbench.text.TextFile;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Reads a data file: JSON Lines, or CSV with a header. No message quotes a key or a value. */
final class RowFile {

  private static final int PEEKED = 4096;
  private static final CSVFormat CLEAN = CSVFormat.RFC4180;

  /** Python writes NaN and Infinity as bare words. */
  private static final JsonFactory JSON =
      JsonFactory.builder().enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS).build();

  interface Sink {
    void add(Row row) throws IOException;
  }

  private final Path file;
  private final String keyColumn;
  private final Sink sink;

  private RowFile(Path file, String keyColumn, Sink sink) {
    this.file = file;
    this.keyColumn = keyColumn;
    this.sink = sink;
  }

  /** It reads the file once, so that it may be a pipe. */
  static void read(Path file, String keyColumn, BufferedReader text, Sink sink) throws IOException {
    char[] top = new char[PEEKED];
    text.mark(PEEKED + 1);
    String start = new String(top, 0, IOUtils.read(text, top)).strip();
    text.reset();
    RowFile rows = new RowFile(file, keyColumn, sink);
    if (start.matches("(?s)\\[\\s*\\{.*")) {
      throw new BadInputException(
          file + " is one JSON list; give it one object on each line, as jq -c '.[]' does");
    }
    if (start.lines().anyMatch(line -> line.strip().startsWith("{\"")) || start.startsWith("{")) {
      rows.readJson(new LineReader(file, text));
    } else {
      rows.readCsv(text);
    }
  }

  /** A row's value is its whole line. */
  private void readJson(LineReader lines) throws IOException {
    for (String line = lines.next(); line != null; line = lines.next()) {
      add(keyIn(line, lines.line()), line, lines.line());
    }
  }

  private String keyIn(String object, long line) throws IOException {
    String key;
    try (JsonParser json = JSON.createParser(object)) {
      if (json.nextToken() != JsonToken.START_OBJECT) {
        throw notAnObject(line);
      }
      key = fieldOf(json, keyColumn, object);
      if (json.nextToken() != null) {
        throw notAnObject(line);
      }
    } catch (JsonProcessingException e) {
      throw notAnObject(line);
    }
    if (key == null) {
      throw refusal(
          line, "it has no field '" + keyColumn + "'; name the key's field with --key-column");
    }
    return key;
  }

  /**
   * Reads to the end of the object that the parser is in, and returns the field at a path such as
   * {@code _id.$oid}. A name that matches exactly wins over one in another case, and over a path.
   */
  private static @Nullable String fieldOf(JsonParser json, String path, String line)
      throws IOException {
    String found = null;
    boolean exact = false;
    while (json.nextToken() == JsonToken.FIELD_NAME) {
      String name = json.currentName();
      JsonToken value = json.nextToken();
      if (!exact && name.equalsIgnoreCase(path)) {
        exact = name.equals(path);
        found = textOf(json, line);
      } else if (found == null
          && value == JsonToken.START_OBJECT
          && path.regionMatches(true, 0, name + ".", 0, name.length() + 1)) {
        found = fieldOf(json, path.substring(name.length() + 1), line);
      } else {
        json.skipChildren();
      }
    }
    return found;
  }

  /** An object or a list stands for its text in the line, and null for nothing. */
  private static String textOf(JsonParser json, String line) throws IOException {
    if (json.currentToken().isScalarValue()) {
      return json.currentToken() == JsonToken.VALUE_NULL ? "" : json.getText();
    }
    int start = (int) json.currentTokenLocation().getCharOffset();
    json.skipChildren();
    return line.substring(start, (int) json.currentTokenLocation().getCharOffset() + 1);
  }

  /** A row's value is the row as plain CSV or, beside the key alone, a column named value. */
  private void readCsv(BufferedReader text) throws IOException {
    CsvReader sheet =
        CsvReader.from(
                file, text, row -> row.size() > 1 && CsvReader.countNamed(row, keyColumn) == 1)
            .orElseThrow(
                () ->
                    new BadInputException(
                        "%s has no header with a column '%s' and another; give CSV or JSON Lines, and name the key's column with --key-column"
                            .formatted(file, keyColumn)));
    int key = sheet.column(keyColumn).orElseThrow();
    int columns = sheet.first().size();
    while (sheet.first().get(columns - 1).isEmpty()) {
      columns--;
    }
    boolean bare = columns == 2 && CsvReader.isNamed(sheet.first().get(1 - key), "value");
    for (List<String> row = sheet.next(); row != null; row = sheet.next()) {
      sheet.mustFitHeader(row);
      if (row.size() == 1) {
        throw refusal(sheet.line(), "it has one cell, and so no value; mend or remove it");
      }
      // Spreadsheets differ in whether they save the empty cells at a row's end.
      List<String> cells = new ArrayList<>(row);
      while (cells.size() > columns && cells.get(cells.size() - 1).isEmpty()) {
        cells.remove(cells.size() - 1);
      }
      cells.addAll(Collections.nCopies(Math.max(0, columns - cells.size()), ""));
      add(cells.get(key), bare ? cells.get(1 - key) : CLEAN.format(cells.toArray()), sheet.line());
    }
  }

  private void add(String key, String value, long line) throws IOException {
    byte[] bytes = key.getBytes(UTF_8);
    if (bytes.length == 0 || bytes.length > Limits.KEY_BYTES) {
      throw refusal(
          line,
          "its key is %s; give text or a number of 1 to %s bytes"
              .formatted(
                  bytes.length == 0 ? "empty" : "too long", Counts.format(Limits.KEY_BYTES)));
    }
    if (value.isEmpty()) {
      throw refusal(
          line, "its value is empty, which some stores do not take; fill it, or remove the row");
    }
    if (TextFile.isUnreadable(key) || TextFile.isUnreadable(value)) {
      throw refusal(line, "this is not UTF-8; save the file as UTF-8");
    }
    sink.add(new Row(bytes, value.getBytes(UTF_8), line));
  }

  private BadInputException notAnObject(long line) {
    return refusal(line, "it is not one whole JSON object; mend or remove it");
  }

  private BadInputException refusal(long line, String causeAndRemedy) {
    return new BadInputException(file + ", line " + line + ": " + causeAndRemedy);
  }
}

package dev.kvbench.text;

import dev.kvbench.model.Limits;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Reads the lines of a file that are not blank, each within the limit on a line's length. */
public final class LineReader {

  private final RowLimit limit;
  private final BufferedReader lines;
  private long line;

  public LineReader(Path file, Reader text) {
    limit = new RowLimit(file, text);
    lines = new BufferedReader(limit);
  }

  /** The next, stripped; null after the last. */
  public @Nullable String next() throws IOException {
    String text;
    do {
      limit.startRow(++line);
      text = lines.readLine();
    } while (text != null && text.isBlank());
    if (text != null && text.length() > Limits.CHARACTERS) {
      throw RowLimit.tooLong(limit.file, line);
    }
    return text == null ? null : text.strip();
  }

  /** The number of the current line, from 1. */
  public long line() {
    return line;
  }
}

package dev.kvbench.text;

import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Limits;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;

/** Refuses an endless row, which would otherwise fill the heap. */
final class RowLimit extends FilterReader {
  /** A parser reads this far ahead of the row that it is at. */
  private static final int READ_AHEAD = 1 << 14;

  final Path file;
  private long line;
  private long characters;
  char last = '\n';

  RowLimit(Path file, Reader text) {
    super(text);
    this.file = file;
  }

  void startRow(long number) {
    line = number;
    characters = 0;
  }

  @Override
  public int read(char[] into, int offset, int length) throws IOException {
    if (characters > Limits.CHARACTERS + READ_AHEAD) {
      throw tooLong(file, line);
    }
    int count = super.read(into, offset, length);
    characters += count;
    last = count > 0 ? into[offset + count - 1] : last;
    return count;
  }

  static BadInputException tooLong(Path file, long line) {
    return new BadInputException(
        "%s, line %s: the line has over %s characters; check that the file has a line for each row, and that its quotes close"
            .formatted(file, line, Counts.format(Limits.CHARACTERS)));
  }
}

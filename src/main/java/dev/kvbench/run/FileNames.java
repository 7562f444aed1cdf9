package dev.kvbench.run;

import static java.util.stream.Collectors.joining;

import dev.kvbench.spec.Cell;
import dev.kvbench.spec.DataShape;
import java.util.stream.Stream;

/** What a cell's log and profile are called. */
final class FileNames {
  /** A file's name has room for 255 bytes. */
  private static final int LONGEST = 200;

  private FileNames() {}

  static String of(Cell cell) {
    DataShape data = cell.data();
    return of(
        Stream.of(
                cell.study(),
                cell.store(),
                cell.operation(),
                data.keys(),
                data.valueSizes(),
                data.order(),
                cell.threads() == 1 ? "" : cell.threads() + "threads",
                cell.labelsText())
            .filter(part -> !part.equals(""))
            .map(Object::toString)
            .collect(joining("-")));
  }

  static String of(String text) {
    String name = text.replaceAll("[^\\w.-]", "_");
    return name.length() <= LONGEST
        ? name
        : name.substring(0, LONGEST) + Integer.toHexString(name.hashCode());
  }
}

package dev.kvbench.text;

import java.io.File;
import java.util.Optional;

/** A path as in {@code FILE} or {@code FILE#PART}. Either half may have a # of its own. */
public record FileAndPart(String file, Optional<String> part) {

  /** The file is the longest start that exists or, if none does, all before the last #. */
  public static FileAndPart parse(String typed) {
    int end = typed.length();
    while (end >= 0 && !new File(typed.substring(0, end)).exists()) {
      end = typed.lastIndexOf('#', end - 1);
    }
    int mark = end < 0 ? typed.lastIndexOf('#') : end;
    return mark < 0 || mark == typed.length()
        ? new FileAndPart(typed, Optional.empty())
        : new FileAndPart(typed.substring(0, mark), Optional.of(typed.substring(mark + 1)));
  }
}

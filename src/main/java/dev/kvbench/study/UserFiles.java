package dev.kvbench.study;

import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.TraceFacts;
import java.nio.file.Path;

/** Reads the files that studies name, and says what they hold. */
public interface UserFiles {

  TraceFacts trace(Path file);

  /** All rows of a data file, in random order. */
  DataShape rows(Path file, String keyColumn);
}

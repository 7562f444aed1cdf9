package dev.kvbench.study;

import dev.kvbench.spec.RowFacts;
import dev.kvbench.spec.RowSource;
import dev.kvbench.spec.TraceFacts;
import java.nio.file.Path;

/** Reads the files that studies name, and says what they hold. */
public interface UserFiles {

  TraceFacts trace(Path file);

  RowFacts rows(RowSource source);
}

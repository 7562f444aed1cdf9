package dev.kvbench.run;

import dev.kvbench.model.BadInputException;
import dev.kvbench.model.TraceFacts;
import dev.kvbench.probe.RunScratch;
import dev.kvbench.trace.TapeMaker;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** Reads each trace of a run once, and leaves its tapes in the run's scratch folder. */
final class Tapes implements Function<Path, TraceFacts> {
  private final RunScratch scratch;
  private final Map<Path, TraceFacts> read = new HashMap<>();

  Tapes(RunScratch scratch) {
    this.scratch = scratch;
  }

  @Override
  public TraceFacts apply(Path file) {
    return read.computeIfAbsent(file, this::make);
  }

  private TraceFacts make(Path file) {
    try {
      return TapeMaker.make(file, scratch.create().path());
    } catch (IOException e) {
      throw new BadInputException(
          "cannot unpack the trace " + file + " into scratch",
          e,
          "free some space, or change --dir");
    }
  }
}

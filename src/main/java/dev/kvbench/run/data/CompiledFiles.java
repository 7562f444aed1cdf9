package dev.kvbench.run.data;

import dev.kvbench.probe.RunScratch;
import dev.kvbench.rows.RowCompiler;
import dev.kvbench.spec.RowFacts;
import dev.kvbench.spec.RowSource;
import dev.kvbench.spec.TraceFacts;
import dev.kvbench.study.UserFiles;
import dev.kvbench.trace.TraceCompiler;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Reads each of the user's files once, into the scratch folder where workers find it. */
public final class CompiledFiles implements UserFiles {

  private final RunScratch scratch;
  private final Map<Path, TraceFacts> traces = new HashMap<>();
  private final Map<RowSource, RowFacts> rows = new HashMap<>();
  private final long enoughRows;

  /** {@code enoughRows} is how large a sample of a database the run can use. */
  public CompiledFiles(RunScratch scratch, long enoughRows) {
    this.scratch = scratch;
    this.enoughRows = enoughRows;
  }

  @Override
  public TraceFacts trace(Path file) {
    return traces.computeIfAbsent(
        file, absent -> TraceCompiler.make(file, scratch.create().path()));
  }

  @Override
  public RowFacts rows(RowSource source) {
    return rows.computeIfAbsent(
        source, absent -> RowCompiler.make(source, enoughRows, scratch.create().path()));
  }
}

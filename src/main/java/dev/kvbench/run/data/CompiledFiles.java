package dev.kvbench.run.data;

import dev.kvbench.probe.RunScratch;
import dev.kvbench.rows.RowCompiler;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.TraceFacts;
import dev.kvbench.study.UserFiles;
import dev.kvbench.trace.TraceCompiler;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads each of the user's files once, into the scratch folder where workers find it. */
public final class CompiledFiles implements UserFiles {

  private final RunScratch scratch;
  private final Map<Path, TraceFacts> traces = new HashMap<>();
  private final Map<List<Object>, DataShape> rows = new HashMap<>();

  public CompiledFiles(RunScratch scratch) {
    this.scratch = scratch;
  }

  @Override
  public TraceFacts trace(Path file) {
    return traces.computeIfAbsent(
        file, absent -> TraceCompiler.make(file, scratch.create().path()));
  }

  @Override
  public DataShape rows(Path file, String keyColumn) {
    return rows.computeIfAbsent(
        List.of(file, keyColumn),
        absent -> RowCompiler.make(file, keyColumn, scratch.create().path()));
  }
}

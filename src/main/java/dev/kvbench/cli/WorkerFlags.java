package dev.kvbench.cli;

import dev.kvbench.jmh.ForkFlags;
import dev.kvbench.run.process.WorkerProgram;
import dev.kvbench.worker.WorkerMain;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What every command that starts workers needs. */
final class WorkerFlags {
  @Option(
      names = "--dir",
      paramLabel = "SCRATCH",
      description =
          "Where the stores' files live meanwhile: the disk under test. Default: that of --keep-data, else java.io.tmpdir.")
  @Nullable Path dir;

  @Mixin StoreFlags stores = new StoreFlags();

  /** {@code fallback} comes before the temporary folder, unless it is null. */
  Path scratchParent(@Nullable Path fallback) {
    return dir != null
        ? dir
        : Objects.requireNonNullElse(fallback, Path.of(System.getProperty("java.io.tmpdir")));
  }

  static WorkerProgram program() {
    return new WorkerProgram(
        WorkerMain.class.getName(), ForkFlags.HARNESS, ForkFlags.compilerHints());
  }
}

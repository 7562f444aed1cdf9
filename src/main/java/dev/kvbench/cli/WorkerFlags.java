package dev.kvbench.cli;

import dev.kvbench.jmh.ForkFlags;
import dev.kvbench.run.process.WorkerProgram;
import dev.kvbench.worker.WorkerMain;
import java.nio.file.Path;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What every command that starts workers needs. */
final class WorkerFlags {
  @Option(
      names = "--dir",
      paramLabel = "SCRATCH",
      description =
          "Where the stores' files live meanwhile: the disk under test. Default: java.io.tmpdir.")
  Path scratchParent = Path.of(System.getProperty("java.io.tmpdir"));

  @Mixin StoreFlags stores = new StoreFlags();

  static WorkerProgram program() {
    return new WorkerProgram(
        WorkerMain.class.getName(), ForkFlags.HARNESS, ForkFlags.compilerHints());
  }
}

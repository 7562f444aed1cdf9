package dev.kvbench.cli;

import dev.kvbench.jmh.ForkFlags;
import dev.kvbench.run.WorkerProgram;
import dev.kvbench.worker.WorkerMain;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** What every command that starts workers needs. */
final class WorkerFlags {
  @Option(
      names = "--dir",
      paramLabel = "SCRATCH",
      description =
          "Where the stores' files live meanwhile: the disk under test. Default: java.io.tmpdir.")
  Path scratchParent = Path.of(System.getProperty("java.io.tmpdir"));

  static WorkerProgram program() {
    return new WorkerProgram(
        System.getProperty("java.class.path"),
        WorkerMain.class.getName(),
        ForkFlags.HARNESS,
        ForkFlags.compilerHints());
  }
}

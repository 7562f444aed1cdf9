package dev.kvbench.cli;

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
}

package dev.kvbench.jmh;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.kvbench.model.Job;
import dev.kvbench.probe.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where a trial keeps its store. Under plain JMH that is a temporary folder, gone with the trial. A
 * worker lends the runner's folder instead, so that one load serves reads in other JVMs.
 */
final class DataHome implements AutoCloseable {
  private final Path directory;
  private final @Nullable Scratch own;

  private DataHome(Path parent, @Nullable Scratch own) throws IOException {
    this.directory = Files.createDirectories(parent.resolve(Job.STORE_FOLDER));
    this.own = own;
  }

  static DataHome forThisJvm() throws IOException {
    Optional<Loan> loan = Loan.current();
    if (loan.isPresent()) {
      return new DataHome(Path.of(loan.get().dataDir()), null);
    }
    Scratch own = Scratch.in(Path.of(System.getProperty("java.io.tmpdir")), "kvbench");
    return new DataHome(own.path(), own);
  }

  Path directory() {
    return directory;
  }

  /** A lent folder holds data by the time it is read: the runner loads it first. */
  boolean isLent() {
    return own == null;
  }

  Path emptied() throws IOException {
    MoreFiles.deleteDirectoryContents(directory, RecursiveDeleteOption.ALLOW_INSECURE);
    return directory;
  }

  @Override
  public void close() {
    if (own != null) {
      own.close();
    }
  }
}

package dev.kvbench.probe;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.kvbench.model.BadInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A folder that we made ourselves, and so may delete with everything in it. */
public final class Scratch implements AutoCloseable {
  private final Path path;
  private volatile Runnable stopUsers = () -> {};

  private Scratch(Path path) {
    this.path = path;
  }

  /** Makes a folder with a new name, which starts with {@code prefix}. */
  public static Scratch in(Path parent, String prefix) throws IOException {
    return new Scratch(Files.createTempDirectory(parent, prefix + "-").toAbsolutePath());
  }

  /** Makes the folder for all of one run's scratch data, which a signal removes too. */
  public static Scratch forRun(Path parent, String remedy) {
    try {
      Scratch scratch = in(Files.createDirectories(parent), "kvbench");
      Runtime.getRuntime().addShutdownHook(new Thread(scratch::closeAtExit));
      return scratch;
    } catch (IOException e) {
      throw new BadInputException("cannot make a scratch folder in " + parent, e, remedy);
    }
  }

  /** Sets what ends everything that uses the folder, should the JVM exit while it is in use. */
  public void beforeRemovalAtExit(Runnable stopUsers) {
    this.stopUsers = stopUsers;
  }

  public Path path() {
    return path;
  }

  @Override
  public synchronized void close() {
    try {
      if (Files.exists(path)) {
        MoreFiles.deleteRecursively(path, RecursiveDeleteOption.ALLOW_INSECURE);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void closeAtExit() {
    stopUsers.run();
    close();
  }
}

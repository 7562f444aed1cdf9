package dev.kvbench.probe;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A folder that we made ourselves, and so may delete with everything in it. */
public final class Scratch implements AutoCloseable {
  private final Path path;

  private Scratch(Path path) {
    this.path = path;
  }

  /** Makes a folder with a new name, which starts with {@code prefix}. */
  public static Scratch in(Path parent, String prefix) throws IOException {
    return new Scratch(Files.createTempDirectory(parent, prefix + "-").toAbsolutePath());
  }

  public static Scratch temporary() throws IOException {
    return in(Path.of(System.getProperty("java.io.tmpdir")), "kvbench");
  }

  /** Empties a folder that is inside one of ours, or is one. */
  public static Path emptied(Path folder) throws IOException {
    MoreFiles.deleteDirectoryContents(
        Files.createDirectories(folder), RecursiveDeleteOption.ALLOW_INSECURE);
    return folder;
  }

  public Path path() {
    return path;
  }

  @Override
  public void close() {
    remove(path);
  }

  /** Synchronized, because a shutdown hook and the main thread may remove a folder at once. */
  public static synchronized void remove(Path folder) {
    try {
      if (Files.exists(folder)) {
        FuseMounts.unmountUnder(folder);
        MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

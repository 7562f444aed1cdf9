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

  public Path path() {
    return path;
  }

  @Override
  public void close() {
    remove(path);
  }

  /** One at a time: a signal's removal and the usual one would trip each other. */
  static synchronized void remove(Path folder) {
    try {
      if (Files.exists(folder)) {
        MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

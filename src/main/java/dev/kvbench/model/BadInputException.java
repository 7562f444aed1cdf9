package dev.kvbench.model;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** A request that is refused before anything runs. The message names the cause and the remedy. */
public final class BadInputException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public BadInputException(String message) {
    super(message);
  }

  /** Refuses with what the file system said, such as {@code cannot write to x (Read-only); ...}. */
  public BadInputException(String attempt, IOException cause, String remedy) {
    super(attempt + " (" + reason(cause) + "); " + remedy, cause);
  }

  private static String reason(IOException cause) {
    if (cause instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (cause instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (cause instanceof FileAlreadyExistsException) {
      return "a file is in the way";
    }
    return String.valueOf(
        cause instanceof FileSystemException known ? known.getReason() : cause.getMessage());
  }
}

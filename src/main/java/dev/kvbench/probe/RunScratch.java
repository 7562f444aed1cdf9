package dev.kvbench.probe;

import dev.kvbench.model.BadInputException;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The folder for one run's scratch data, which is also removed on a signal. After a SIGKILL, the
 * next command that uses the same parent removes it.
 */
public final class RunScratch implements AutoCloseable {
  private static final String PREFIX = "kvbench-";
  private static final Pattern NAME =
      Pattern.compile(PREFIX + "[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");
  private static final String LOCK = "lock";

  /**
   * A file whose name starts with this says that the lock has been taken, and by which process.
   * Opening the lock to find out would release it, if this process holds it.
   */
  private static final String HOLDER = "held-by-";

  private static final String THIS_HOLDER = HOLDER + UUID.randomUUID();

  private final Path path;
  private final String remedy;
  private volatile Runnable stopUsers = () -> {};
  private @Nullable ProcessLock lock;
  private boolean made;

  private RunScratch(Path path, String remedy) {
    this.path = path;
    this.remedy = remedy;
  }

  /** Chooses its name, or refuses a parent that cannot hold it. */
  public static RunScratch namedIn(Path parent, String remedy) {
    try {
      Disk.makeWritableFolder(parent);
    } catch (IOException e) {
      throw new BadInputException("cannot make a scratch folder in " + parent, e, remedy);
    }
    removeAbandonedIn(parent);
    return new RunScratch(parent.toAbsolutePath().resolve(PREFIX + UUID.randomUUID()), remedy);
  }

  /** Removes the folder if it is one of these and its run has died. Says whether it is gone. */
  public static boolean removeIfAbandoned(Path folder) throws IOException {
    if (!Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
      return true;
    }
    if (!NAME.matcher(String.valueOf(folder.getFileName())).matches()
        || !Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
      return false;
    }
    Optional<ProcessLock> abandoned = ProcessLock.take(folder.resolve(LOCK));
    abandoned.ifPresent(
        held -> {
          held.close();
          Scratch.remove(folder);
        });
    return abandoned.isPresent();
  }

  private static void removeAbandonedIn(Path parent) {
    for (File folder :
        Objects.requireNonNullElse(
            parent.toFile().listFiles((in, name) -> NAME.matcher(name).matches()), new File[0])) {
      String[] holders = folder.list((in, name) -> name.startsWith(HOLDER));
      try {
        if (holders != null
            && holders.length > 0
            && !holders[0].equals(THIS_HOLDER)
            && Files.getOwner(folder.toPath(), LinkOption.NOFOLLOW_LINKS)
                .getName()
                .equals(System.getProperty("user.name"))) {
          removeIfAbandoned(folder.toPath());
        }
      } catch (IOException | UncheckedIOException removedByAnotherRun) {
        // Two runs that start together may both try.
      }
    }
  }

  /** Makes the folder, unless that has been done. */
  public synchronized RunScratch create() {
    if (made) {
      return this;
    }
    Runtime.getRuntime().addShutdownHook(new Thread(this::closeAtExit));
    try {
      Files.createDirectory(
          path, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      made = true;
      lock = ProcessLock.take(path.resolve(LOCK)).orElseThrow();
      Files.createFile(path.resolve(THIS_HOLDER));
      return this;
    } catch (IOException e) {
      throw new BadInputException("cannot make a scratch folder in " + path.getParent(), e, remedy);
    }
  }

  /** Sets the action that stops all users of the folder if the JVM exits while it is open. */
  public void beforeRemovalAtExit(Runnable stopUsers) {
    this.stopUsers = stopUsers;
  }

  /** Whether it is still there, with the file that it was made with. */
  public boolean isIntact() {
    return Files.exists(path.resolve(LOCK));
  }

  public Path path() {
    return path;
  }

  @Override
  public synchronized void close() {
    if (lock != null) {
      lock.close();
    }
    if (made) {
      Scratch.remove(path);
    }
  }

  private void closeAtExit() {
    stopUsers.run();
    close();
  }
}

package dev.kvbench.stores;

import dev.kvbench.model.Durability;
import dev.kvbench.model.StoreFacts;

/**
 * Durability {@code commit} means that the drive has flushed its cache. On macOS, {@code fsync} and
 * {@code msync} do not ask for that; only {@code F_FULLFSYNC} does.
 */
public final class DriveFlush {
  private DriveFlush() {}

  /** Whether a library that calls only {@code fsync} or {@code msync} can offer that level here. */
  public static boolean followsPlainSync() {
    return !System.getProperty("os.name").startsWith("Mac");
  }

  /** The facts of such a library, which lose that level where it cannot. */
  public static StoreFacts withPlainSync(StoreFacts facts) {
    return followsPlainSync() ? facts : facts.without(Durability.COMMIT);
  }
}

package dev.kvbench.spec;

import java.util.Locale;

/** Why calls were slow. */
public enum Cause {
  COMMIT,
  /** Waiting for the lock of a store that takes one writer at a time. */
  LOCK,
  GC,
  /** The engine held a call up, for a reason that the system does not show. */
  STALL,
  /** Reading from storage. */
  IO,
  /** More work than the store can do, or more of its own threads than there are cores. */
  SATURATION,
  /** Other processes, or the hypervisor. */
  MACHINE;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}

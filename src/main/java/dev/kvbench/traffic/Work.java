package dev.kvbench.traffic;

import dev.kvbench.model.Part;

/** One thread's operations on an open store: which comes next, and making and checking it. */
sealed interface Work extends AutoCloseable permits Calls, TapeCalls {
  /** Whether there is no further operation. */
  boolean finished();

  long steps();

  /** How many entries were ever loaded or inserted. */
  long entries();

  /** Moves to the next operation. Returns the nanoseconds spent on reading a file for that. */
  long next();

  /** Carries it out, short of its commit. */
  Part perform();

  boolean betweenBatches();

  boolean uncommitted();

  void commit();

  boolean writes();

  /** The entries that scans have returned. */
  long scanned();

  /** The bytes of the keys and values written. A delete counts its key. */
  long storedBytes();

  @Override
  void close();
}

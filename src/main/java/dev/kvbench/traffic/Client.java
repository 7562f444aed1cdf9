package dev.kvbench.traffic;

import dev.kvbench.model.Part;

/** One thread's traffic. It shares nothing but the store. */
final class Client implements AutoCloseable {
  /** Where a stretch ends: at a time after the restart, a count of steps, or a count of entries. */
  record Until(long nanos, long steps, long entries) {
    static final Until FINISHED = new Until(Long.MAX_VALUE, Long.MAX_VALUE, Long.MAX_VALUE);

    static Until seconds(double seconds) {
      return new Until((long) (seconds * 1e9), Long.MAX_VALUE, Long.MAX_VALUE);
    }

    static Until steps(long steps) {
      return new Until(Long.MAX_VALUE, steps, Long.MAX_VALUE);
    }

    static Until entries(long entries) {
      return new Until(Long.MAX_VALUE, Long.MAX_VALUE, entries);
    }
  }

  final Script script;
  final Pacer pacer;
  final Recording recording = new Recording();
  private final Calls calls;
  private final boolean commitsEachWrite;

  Client(Script script, Calls calls, Pacer pacer, boolean commitsEachWrite) {
    this.script = script;
    this.calls = calls;
    this.pacer = pacer;
    this.commitsEachWrite = commitsEachWrite;
  }

  /**
   * The timed loop. The clock ends it only between batches, so that no write is counted without its
   * commit.
   */
  void run(Until until) {
    long scannedBefore = calls.scanned();
    long storedBefore = calls.storedBytes();
    long start = System.nanoTime();
    long now = start;
    while (!script.finished()
        && script.steps() < until.steps()
        && script.population().total() < until.entries()
        && !(script.betweenBatches() && pacer.isPast(until.nanos(), now))) {
      now = step();
    }
    if (script.uncommitted()) {
      now = commit(now);
    }
    recording.elapsedNanos += now - start;
    recording.scanned += calls.scanned() - scannedBefore;
    recording.storedBytes += calls.storedBytes() - storedBefore;
  }

  @Override
  public void close() {
    calls.close();
  }

  /**
   * One operation. It is drawn before the clock is read: chaining each start to the last end would
   * save a reading, but charge the store for the draw and for the histograms.
   */
  private long step() {
    script.next();
    long start = pacer.awaitTurn();
    Part part = calls.perform();
    long done = System.nanoTime();
    long end = script.betweenBatches() && script.uncommitted() ? commit(done) : done;
    recording.operations.record(end - start);
    recording.of(part).record((commitsEachWrite ? end : done) - start);
    recording.writingNanos += part == Part.WRITE ? done - start : 0;
    return end;
  }

  private long commit(long start) {
    calls.commit();
    long end = System.nanoTime();
    recording.of(Part.COMMIT).record(end - start);
    recording.writingNanos += end - start;
    return end;
  }
}

package dev.kvbench.traffic;

import dev.kvbench.model.Part;
import java.util.function.BooleanSupplier;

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

  private static final double STRETCH_SECONDS = 0.05;

  final Work work;
  final Pacer pacer;
  final Recording recording = new Recording();

  private final boolean commitsEachWrite;

  Client(Work work, Pacer pacer, boolean commitsEachWrite) {
    this.work = work;
    this.pacer = pacer;
    this.commitsEachWrite = commitsEachWrite;
  }

  /**
   * The timed loop. The clock ends it only between batches, so that no write is counted without its
   * commit.
   */
  void run(Until until) {
    long scannedBefore = work.scanned();
    long storedBefore = work.storedBytes();
    long now = pacer.beginStretch();
    while (!work.finished()
        && work.steps() < until.steps()
        && work.entries() < until.entries()
        && !(work.betweenBatches() && pacer.isPast(until.nanos(), now))) {
      now = step();
    }
    if (work.uncommitted()) {
      now = commit(now);
    }
    pacer.endStretch(now, recording);
    recording.scanned += work.scanned() - scannedBefore;
    recording.storedBytes += work.storedBytes() - storedBefore;
  }

  /** The same loop in short stretches, which keeps the question out of the code that is timed. */
  void runUnrecordedUntil(BooleanSupplier enough) {
    pacer.restart();
    for (long stretch = 1; !enough.getAsBoolean() && !work.finished(); stretch++) {
      run(Until.seconds(stretch * STRETCH_SECONDS));
    }
    recording.moveTo(new Recording());
  }

  @Override
  public void close() {
    work.close();
  }

  /**
   * One operation. It is drawn before the clock is read: chaining each start to the last end would
   * save a reading, but charge the store for the draw and for the histograms.
   */
  private long step() {
    long reading = work.next();
    if (reading > 0) {
      pacer.skip(reading);
    }
    long start = pacer.awaitTurn();
    Part part = work.perform();
    long done = System.nanoTime();
    long end = work.betweenBatches() && work.uncommitted() ? commit(done) : done;
    recording.operations.record(end - start);
    recording.of(part).record((commitsEachWrite ? end : done) - start);
    recording.writingNanos += part == Part.WRITE ? done - start : 0;
    return end;
  }

  private long commit(long start) {
    work.commit();
    long end = System.nanoTime();
    recording.of(Part.COMMIT).record(end - start);
    recording.writingNanos += end - start;
    return end;
  }
}

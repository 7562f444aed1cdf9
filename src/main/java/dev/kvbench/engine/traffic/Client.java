package dev.kvbench.engine.traffic;

import com.google.common.collect.ImmutableList;
import dev.kvbench.spec.Part;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

/** One thread's traffic. */
final class Client implements AutoCloseable {
  /**
   * When an interval ends: at a time after the restart, a count of steps, or a count of entries.
   */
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

  private static final double INTERVAL_SECONDS = 0.05;

  /** With no limit, at a rate at which the limiter spins, and at one at which it sleeps. */
  private static final ImmutableList<Integer> WARMUP_RATES = ImmutableList.of(0, 0, 50_000, 2_000);

  final Operations operations;
  final RateLimiter limiter;
  final Recording recording = new Recording();

  private final NanoClock clock;
  private final boolean commitsEachWrite;

  /** Set by the first client that finishes or fails, so that none runs on with less company. */
  private final AtomicBoolean ended;

  private boolean closed;

  Client(
      Operations operations, RateLimiter limiter, boolean commitsEachWrite, AtomicBoolean ended) {
    this.ended = ended;
    this.operations = operations;
    this.limiter = limiter;
    this.clock = limiter.clock;
    this.commitsEachWrite = commitsEachWrite;
  }

  /**
   * The timed loop. The clock ends it only between batches, so that no write is counted without its
   * commit.
   */
  void run(Until until) {
    long scannedBefore = operations.scanned;
    long storedBefore = operations.storedBytes;
    long now = limiter.beginInterval();
    while (!operations.finished()
        && operations.steps() < until.steps()
        && operations.entries() < until.entries()
        && !(operations.betweenBatches() && (limiter.isPast(until.nanos(), now) || ended.get()))) {
      now = step();
    }
    if (operations.uncommitted()) {
      now = commit(now);
    }
    if (operations.finished()) {
      ended.set(true);
    }
    limiter.endInterval(now, recording);
    recording.scanned += operations.scanned - scannedBefore;
    recording.storedBytes += operations.storedBytes - storedBefore;
  }

  /** Runs it on a new schedule. */
  void runFor(double seconds) {
    limiter.restart();
    run(Until.seconds(seconds));
  }

  /**
   * Runs the same loop in short intervals, so that the timed code does not have to test {@code
   * enough}.
   */
  void runUnrecordedUntil(BooleanSupplier enough) {
    limiter.restart();
    for (long interval = 1; !enough.getAsBoolean() && !ended.get(); interval++) {
      run(Until.seconds(interval * INTERVAL_SECONDS));
    }
    recording.moveTo(new Recording());
  }

  /** The same at changing rates, so that no probe of a search meets code that is not compiled. */
  void runAtEveryPaceUntil(BooleanSupplier enough) {
    for (int interval = 0; !enough.getAsBoolean() && !ended.get(); interval++) {
      limiter.setRate(WARMUP_RATES.get(interval % WARMUP_RATES.size()));
      runFor(INTERVAL_SECONDS);
    }
    recording.moveTo(new Recording());
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      operations.close();
    }
  }

  /**
   * Runs one operation. The clock is read after the operation is generated. Reusing the last end
   * time would save a reading, but would charge the store for the generator and the histograms.
   */
  private long step() {
    long reading = operations.next();
    if (reading > 0) {
      limiter.skip(reading);
    }
    long start = limiter.acquire();
    Part part = operations.perform();
    long done = clock.now();
    long end = operations.betweenBatches() && operations.uncommitted() ? commit(done) : done;
    recording.operations.record(end - start);
    recording.of(part).record((commitsEachWrite ? end : done) - start);
    recording.writingNanos += part == Part.WRITE ? done - start : 0;
    return end;
  }

  private long commit(long start) {
    operations.commit();
    long end = clock.now();
    recording.of(Part.COMMIT).record(end - start);
    recording.writingNanos += end - start;
    return end;
  }
}

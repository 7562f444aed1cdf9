package dev.kvbench.engine.traffic;

import com.google.common.collect.Comparators;
import com.google.common.collect.ImmutableList;
import dev.kvbench.spec.Part;
import dev.kvbench.spec.Traffic;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One thread's traffic. */
final class Client implements AutoCloseable {
  /**
   * When an interval ends: at a time after the restart, a count of steps, or a count of entries.
   *
   * @param latestNanos when it ends for a store that is behind its schedule
   */
  record Until(long nanos, long latestNanos, long steps, long entries) {
    private static final long NEVER = Long.MAX_VALUE;
    static final Until FINISHED = new Until(NEVER, NEVER, NEVER, NEVER);

    /** A store that is behind gets as long again to catch up. */
    static Until seconds(double seconds) {
      return new Until((long) (seconds * 1e9), (long) (seconds * 2e9), NEVER, NEVER);
    }

    /** A store that is behind takes its backlog into the next interval. */
    static Until exactly(long nanos) {
      return new Until(nanos, nanos, NEVER, NEVER);
    }

    static Until steps(long steps) {
      return new Until(NEVER, NEVER, steps, NEVER);
    }

    static Until entries(long entries) {
      return new Until(NEVER, NEVER, NEVER, entries);
    }
  }

  private static final double INTERVAL_SECONDS = 0.05;

  /** With no limit, at a rate at which the limiter spins, and at one at which it sleeps. */
  private static final ImmutableList<Integer> WARMUP_RATES = ImmutableList.of(0, 0, 50_000, 2_000);

  final Operations operations;
  final RateLimiter limiter;
  final Recording recording = new Recording();

  final CallTimer timer;
  private final NanoClock clock;

  /** Set by the first client that finishes or fails, so that none runs on with less company. */
  private final AtomicBoolean ended;

  private @Nullable Recording rewarming;
  private long pausedAt;
  private boolean closed;

  Client(Operations operations, RateLimiter limiter, Traffic traffic, AtomicBoolean ended) {
    this.ended = ended;
    this.operations = operations;
    this.limiter = limiter;
    this.clock = limiter.clock;
    this.timer = new CallTimer(limiter, operations, traffic.batchSize() == 1, traffic.writes());
  }

  void run(Until until) {
    run(until, recording);
  }

  /**
   * Takes a turn. The schedule stood still since the last one, so any backlog is still there.
   *
   * @param rewarmed the time of the schedule up to which latencies are not recorded, because the
   *     rivals have emptied the CPU's caches
   */
  void takeTurn(boolean first, long rewarmed, Until until) {
    limiter.delays.continued();
    if (first) {
      limiter.restart();
      timer.turns.reset();
    } else {
      limiter.skip(clock.now() - pausedAt);
    }
    timer.turns.startTurn(clock.now());
    if (rewarmed > 0) {
      if (rewarming == null) {
        rewarming = new Recording();
      }
      run(Until.exactly(rewarmed), rewarming);
    }
    run(until);
    pausedAt = clock.now();
    timer.turns.endTurn(pausedAt);
  }

  /** Adds the work of re-warming to the recording, which the costs are divided by. */
  void endTurns() {
    if (rewarming != null) {
      recording.rewarmCalls += rewarming.operations.count();
      recording.storedBytes += rewarming.storedBytes;
    }
  }

  /** Runs it on a new schedule. */
  void runFor(double seconds) {
    limiter.restart();
    run(Until.seconds(seconds));
  }

  /**
   * The same. Returns the time for which a call kept it busy in the last quarter, over that in the
   * first, if each quarter was slower than the one before. Otherwise it returns 1.
   */
  double runInQuarters(double seconds) {
    limiter.restart();
    List<Double> quarters = new ArrayList<>();
    for (int quarter = 1; quarter <= 4; quarter++) {
      long busy = recording.busyNanos();
      long calls = recording.operations.count();
      run(
          quarter < 4
              ? Until.exactly((long) (seconds * quarter * 1e9 / 4))
              : Until.seconds(seconds));
      quarters.add(
          (double) Math.max(1, recording.busyNanos() - busy)
              / Math.max(1, recording.operations.count() - calls));
    }
    return Comparators.isInStrictOrder(quarters, Comparator.naturalOrder())
        ? quarters.get(3) / quarters.get(0)
        : 1;
  }

  /**
   * Runs the same loop in short intervals, so that the timed code does not have to test {@code
   * enough}.
   */
  void runUnrecordedUntil(BooleanSupplier enough) {
    limiter.restart();
    for (long interval = 1; !enough.getAsBoolean() && !ended.get(); interval++) {
      // As in a turn, so that the first turn does not have the loop compiled again.
      timer.turns.startTurn(clock.now());
      run(Until.exactly((long) (interval * INTERVAL_SECONDS * 1e9)));
    }
    recording.reset();
  }

  /** The same at changing rates, so that no probe of a search meets code that is not compiled. */
  void runAtEveryPaceUntil(BooleanSupplier enough) {
    for (int interval = 0; !enough.getAsBoolean() && !ended.get(); interval++) {
      limiter.setRate(WARMUP_RATES.get(interval % WARMUP_RATES.size()));
      runFor(INTERVAL_SECONDS);
    }
    recording.reset();
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      limiter.delays.close();
      operations.close();
    }
  }

  /**
   * The timed loop. The clock ends it only between batches, so that no write is counted without its
   * commit.
   */
  private void run(Until until, Recording into) {
    long scannedBefore = operations.scanned;
    long storedBefore = operations.storedBytes;
    long machineBefore = into.machineNanos;
    long now = limiter.beginInterval();
    timer.resume(now);
    while (!operations.finished()
        && operations.steps() < until.steps()
        && operations.entries() < until.entries()
        && !(operations.betweenBatches()
            && (limiter.isPast(until.nanos(), until.latestNanos(), now) || ended.get()))) {
      now = step(into);
    }
    if (operations.uncommitted()) {
      long start = now;
      operations.commit();
      now = clock.now();
      into.addCommit(now - start, 0);
    }
    if (operations.finished()) {
      ended.set(true);
    }
    limiter.endInterval(now, timer.lead(), into.machineNanos - machineBefore, into);
    into.scanned += operations.scanned - scannedBefore;
    into.storedBytes += operations.storedBytes - storedBefore;
  }

  /**
   * Runs one operation. The clock is read after the operation is generated. Reusing the last end
   * time would save a reading, but would charge the store for the generator and the histograms.
   */
  private long step(Recording into) {
    long reading = operations.next();
    if (reading > 0) {
      limiter.skip(reading);
      timer.resume(clock.now());
    }
    timer.start(into);
    Part part = operations.perform();
    long done = clock.now();
    long end = done;
    boolean commits = operations.betweenBatches() && operations.uncommitted();
    if (commits) {
      operations.commit();
      end = clock.now();
    }
    timer.stop(part, done, end, commits, into);
    return end;
  }
}

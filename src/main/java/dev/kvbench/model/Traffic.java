package dev.kvbench.model;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.google.common.collect.ImmutableSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the traffic driver does in one cell.
 *
 * @param cold whether the store's files are evicted from the page cache before each visit
 * @param batchSize operations from one commit to the next
 * @param rate operations a second, over all threads; 0 for as many as the store takes
 * @param writer updates a second by a thread beside the measured ones; 0 for no such thread
 * @param warmupSeconds the least that it warms up for; 0 for no warm-up. In recovery, the {@link
 *     #AGE}
 * @param series whether figures are also kept point by point
 * @param trace null unless its operations are those of a trace
 */
public record Traffic(
    Mix mix,
    Stage stage,
    boolean cold,
    Durability durability,
    long batchSize,
    long rate,
    long writer,
    double warmupSeconds,
    double seconds,
    boolean series,
    @JsonSetter(nulls = Nulls.SET) @Nullable TraceFacts trace) {
  /** The setting for how long a store is written to before the time in which it is killed. */
  public static final String AGE = "ageSeconds";

  /** The settings that a study may give, under {@code traffic} or under {@code options}. */
  public static final Set<String> SETTINGS =
      ImmutableSet.<String>builder()
          .addAll(Stream.of(Action.values()).map(Action::toString).toList())
          .add("miss", "distribution", "length", "minLength", "merge", "stage", "cache")
          .add("rate", "writer", "seconds", "series", AGE)
          .add(CommonOptions.BATCH_SIZE, CommonOptions.DURABILITY)
          .build();

  /** When a warm-up ends although the JIT is still busy. */
  public static final double WARMUP_CAP_SECONDS = 8;

  /** The most entries, or lines of a trace, that traffic is rehearsed on. */
  public static final long REHEARSAL_ENTRIES = 10_000;

  public static final long REHEARSAL_STEPS = 20_000;

  /** Stores are sized for this many operations a second. One that is faster ends early. */
  private static final long TOP_RATE = 5_000_000;

  public boolean writes() {
    return mix.writes() || writer > 0;
  }

  /** Whether it has more than one kind of call. */
  public boolean hasParts() {
    return writes()
        || mix.percents().size() > 1
        || (mix.missPercent() > 0 && mix.missPercent() < 100);
  }

  public Traffic lasting(double warmup, double measured) {
    return new Traffic(
        mix, stage, cold, durability, batchSize, rate, writer, warmup, measured, series, trace);
  }

  /** What the thread beside the measured ones does. */
  public Traffic ofWriter() {
    Mix updates = new Mix(Map.of(Action.UPDATE, 100.0), 0, mix.distribution(), 0, 0, false);
    return new Traffic(
        updates,
        stage,
        false,
        durability,
        batchSize,
        writer,
        0,
        warmupSeconds,
        seconds,
        false,
        null);
  }

  /**
   * Whether it ends when its work is done, not by the clock: all played, all inserted, or half
   * deleted.
   */
  public boolean finite() {
    return trace != null
        || stage == Stage.EMPTY
        || mix.percentOf(Action.DELETE) > mix.percentOf(Action.INSERT);
  }

  /** The most entries that it may add to a loaded store. */
  public long room() {
    double longest = (warmupSeconds > 0 ? WARMUP_CAP_SECONDS : 0) + seconds;
    double operations = longest * (rate > 0 ? rate : TOP_RATE) + 2.0 * batchSize;
    // Twice the mean, for a paced run: chance must not end it early.
    double margin = rate > 0 ? 2 : 1;
    return stage == Stage.EMPTY
        ? 0
        : (long) Math.ceil(margin * operations * mix.percentOf(Action.INSERT) / 100);
  }

  public List<Capability> needs() {
    List<Capability> needs = new ArrayList<>();
    if (mix.has(Action.SCAN)) {
      needs.add(Capability.ORDERED);
    }
    if (mix.has(Action.DELETE) || stage == Stage.DELETED || stage == Stage.COMPACTED) {
      needs.add(Capability.DELETE);
    }
    if (stage == Stage.COMPACTED) {
      needs.add(Capability.COMPACT);
    }
    return needs;
  }
}

package dev.kvbench.spec;

import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A stretch of time in which one store has the machine, while its rivals are parked.
 *
 * @param rewarmMillis untimed work first, since the rivals have emptied the CPU's caches
 * @param millis the least time that is measured; a chunk of reads or a batch is always finished
 * @param partsOfALoad if above 1, the turn is one of so many equal parts of a load
 */
public record Turn(long rewarmMillis, long millis, int partsOfALoad) {
  /** Linux usually writes a file out once it has been dirty for 30 s, so turns must end sooner. */
  public static final Duration MOST_UNSYNCED = Duration.ofSeconds(25);

  /**
   * Refilling the CPU's caches costs a fast store up to 7 ms a turn, which must stay a small share.
   */
  private static final long TRAFFIC_MILLIS = 200;

  /** At a set rate, the first calls of a turn would make the tail. */
  private static final long PACED_REWARM_MILLIS = 10;

  private static final int MOST_TURNS = 300;
  private static final double GOLDEN_RATIO = 1.618033988749895;

  public Turn(long rewarmMillis, long millis) {
    this(rewarmMillis, millis, 1);
  }

  /** The least that these turns take. */
  public static Duration lengthOf(List<Turn> turns) {
    return Duration.ofMillis(
        turns.stream().mapToLong(turn -> turn.rewarmMillis + turn.millis).sum());
  }

  /** Turns of uneven lengths, so that they do not keep step with a store's timer. */
  static List<Turn> ofTraffic(double seconds, boolean paced) {
    long total = Math.round(1e3 * seconds);
    int count = (int) Math.min(MOST_TURNS, total / TRAFFIC_MILLIS);
    return IntStream.range(0, count)
        .mapToObj(
            turn ->
                new Turn(
                    paced ? PACED_REWARM_MILLIS : 0,
                    endOf(turn + 1, count, total) - endOf(turn, count, total)))
        .toList();
  }

  private static long endOf(int turns, int count, long total) {
    double shift = turns == count ? 0 : turns * GOLDEN_RATIO % 1 / 2;
    return Math.round((turns + shift) * total / count);
  }
}

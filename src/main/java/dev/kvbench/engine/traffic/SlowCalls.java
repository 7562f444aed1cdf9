package dev.kvbench.engine.traffic;

import dev.kvbench.spec.Cause;
import java.util.EnumMap;
import java.util.Map;

/** The summed latency of slow calls, by their cause and by the power of two of their latency. */
final class SlowCalls {
  private final Map<Cause, long[]> nanos = new EnumMap<>(Cause.class);

  void record(Cause cause, long latency) {
    of(cause)[powerOf(latency)] += latency;
  }

  void addTo(SlowCalls other) {
    nanos.forEach(
        (cause, sums) -> {
          for (int power = 0; power < sums.length; power++) {
            other.of(cause)[power] += sums[power];
          }
        });
  }

  void reset() {
    nanos.clear();
  }

  /** The sums for the calls that took about this long, or longer. */
  Map<Cause, Long> from(long latency) {
    Map<Cause, Long> slow = new EnumMap<>(Cause.class);
    nanos.forEach(
        (cause, sums) -> {
          for (int power = powerOf(latency); power < sums.length; power++) {
            if (sums[power] > 0) {
              slow.merge(cause, sums[power], Long::sum);
            }
          }
        });
    return slow;
  }

  private long[] of(Cause cause) {
    return nanos.computeIfAbsent(cause, none -> new long[Long.SIZE]);
  }

  private static int powerOf(long latency) {
    return Long.SIZE - Long.numberOfLeadingZeros(latency);
  }
}

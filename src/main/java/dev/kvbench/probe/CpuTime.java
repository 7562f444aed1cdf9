package dev.kvbench.probe;

import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The clock ticks that all of the machine's cores have spent so far.
 *
 * @param stolen those in which a core had work, and the hypervisor ran something else
 */
public record CpuTime(long busy, long stolen, long idle) {
  /** Empty where there is no /proc. */
  public static Optional<CpuTime> now() {
    return in(Path.of("/proc/stat"));
  }

  static Optional<CpuTime> in(Path stat) {
    return Memory.linesOf(stat).stream()
        .filter(line -> line.matches("cpu +(\\d+ ){7}\\d+.*"))
        .findFirst()
        .map(
            line -> {
              // user, nice, system, idle, iowait, irq, softirq, steal
              long[] ticks =
                  Stream.of(line.split(" +")).skip(1).limit(8).mapToLong(Long::parseLong).toArray();
              long idle = ticks[3] + ticks[4];
              return new CpuTime(LongStream.of(ticks).sum() - idle - ticks[7], ticks[7], idle);
            });
  }

  public CpuTime since(CpuTime earlier) {
    return new CpuTime(busy - earlier.busy, stolen - earlier.stolen, idle - earlier.idle);
  }

  /** The stolen share of the time in which cores had work. Counting idle time would hide it. */
  public Optional<Double> stolenShare() {
    return busy > 0 && stolen >= 0
        ? Optional.of((double) stolen / (busy + stolen))
        : Optional.empty();
  }
}

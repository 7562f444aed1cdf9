package dev.kvbench.stats;

import com.google.common.collect.Lists;
import java.util.Collections;
import java.util.List;

/**
 * Whether an amount of memory keeps rising. It compares the peaks of the last three quarters of a
 * round: the first is for caches to fill, and peaks ignore the rise and fall of a write buffer.
 *
 * @param perSecond the rise from the second quarter to the last
 * @param peak that of the last quarter
 */
public record Growth(Course course, double perSecond, double peak) {
  /**
   * The JIT and the allocator add a little for a long time. A rise within both of these is none.
   */
  public static final long LEAST_BYTES = 2 << 20;

  public static final double LEAST_SHARE = 0.01;

  /** Each of the two steps of a steady rise has at least this share of it. */
  private static final double STEP_SHARE = 0.25;

  public enum Course {
    LEVEL,
    RISING,
    /** It rose in one step, or was slowing down. */
    UNCLEAR
  }

  /** The points must be evenly spread over the seconds, and a multiple of four. */
  public static Growth of(List<Double> bytes, double seconds) {
    List<Double> peaks =
        Lists.partition(bytes, bytes.size() / 4).stream().<Double>map(Collections::max).toList();
    double tolerance = Math.max(LEAST_BYTES, LEAST_SHARE * peaks.get(1));
    double rise = peaks.get(3) - peaks.get(1);
    double lastStep = peaks.get(3) - peaks.get(2);
    boolean steady = Math.min(lastStep, rise - lastStep) >= STEP_SHARE * rise;
    Course course =
        rise > tolerance && steady
            ? Course.RISING
            : Math.min(rise, lastStep) <= tolerance ? Course.LEVEL : Course.UNCLEAR;
    return new Growth(course, rise / (seconds / 2), peaks.get(3));
  }
}

package dev.kvbench.engine.traffic;

import com.google.common.collect.Maps;
import com.google.common.primitives.Longs;
import dev.kvbench.probe.GcPauses;
import dev.kvbench.probe.Memory;
import dev.kvbench.probe.Meter;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Part;
import dev.kvbench.spec.Slice;
import dev.kvbench.spec.Traffic;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Runs traffic point by point, and keeps the figures of each. */
final class Series {
  private static final int GROWTH_POINTS = 20;
  private static final int MIN_TIME_POINTS = 5;
  private static final int MAX_TIME_POINTS = 120;

  /** A soak has a point for each 5 s, within these limits for each quarter. */
  private static final int SOAK_POINT_SECONDS = 5;

  private static final int MIN_IN_A_QUARTER = 2;
  private static final int MAX_IN_A_QUARTER = 30;

  private static final Set<Metric> OF_ALL =
      Set.of(Metric.THROUGHPUT, Metric.P99, Metric.MAX, Metric.GC_PAUSES, Metric.GC_PAUSED);
  private static final Set<Metric> OF_A_PART = Set.of(Metric.TIME, Metric.P99);

  private final Map<Slice, Map<Metric, Double>> points = new TreeMap<>();
  private final Recording total = new Recording();

  /**
   * Records a point for each second, within limits. A point that lies inside a stall has throughput
   * 0.
   */
  void overTime(Client client, double seconds) {
    client.limiter.restart();
    long count = Math.max(MIN_TIME_POINTS, Math.min(MAX_TIME_POINTS, Math.round(seconds)));
    for (int point = 1; point <= count && !client.operations.finished(); point++) {
      double at = endOf(point, count, seconds);
      GcPauses before = GcPauses.soFar();
      client.run(Client.Until.seconds(at));
      keep(new Slice(null, at), GcPauses.soFar().since(before).figures(), OF_ALL);
      keep(new Slice(null, at), client.recording.figures(1, 0), OF_ALL);
      keep(new Slice(Part.SCAN, at), client.recording.figures(Part.SCAN, 1), OF_A_PART);
      client.recording.moveTo(total);
    }
    total.moveTo(client.recording);
  }

  /**
   * Records a point for each twentieth of the entries. The meter is stopped while sizes are read.
   */
  void overGrowth(Client client, long entries, Meter meter, Path directory) {
    client.limiter.restart();
    long count = Math.min(GROWTH_POINTS, entries);
    for (int point = 1; point <= count; point++) {
      long at = entries * point / count;
      client.run(Client.Until.entries(at));
      long pauseStart = client.limiter.clock.now();
      meter.stop();
      Slice slice = new Slice(null, (double) at);
      keep(slice, client.recording.figures(1, 0), OF_ALL);
      for (Part part : Part.values()) {
        keep(new Slice(part, slice.at()), client.recording.figures(part, 1), OF_A_PART);
      }
      try {
        keep(slice, meter.footprint(directory), EnumSet.allOf(Metric.class));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      client.recording.moveTo(total);
      meter.start();
      client.limiter.skip(client.limiter.clock.now() - pauseStart);
    }
    total.moveTo(client.recording);
  }

  /**
   * Records the memory at each point. All clients stop for that, and the collection that it takes
   * is in no other figure. Each point starts the schedule of a set rate anew.
   */
  void overSoak(ClientPool pool, Traffic traffic, TrafficFigures figures, Meter meter) {
    long count =
        4
            * Longs.constrainToRange(
                Math.round(traffic.seconds() / SOAK_POINT_SECONDS / 4),
                MIN_IN_A_QUARTER,
                MAX_IN_A_QUARTER);
    for (int point = 1; point <= count; point++) {
      GcPauses before = meter.pauses();
      Map<Metric, Double> all =
          figures.record(pool, client -> client.runFor(traffic.seconds() / count));
      Slice slice = new Slice(null, endOf(point, count, traffic.seconds()));
      keep(slice, all, OF_ALL);
      keep(slice, meter.pauses().since(before).figures(), OF_ALL);

      keep(slice, Memory.afterCollection(), EnumSet.allOf(Metric.class));
    }
  }

  Map<Slice, Map<Metric, Double>> points() {
    return points;
  }

  private static double endOf(int point, long count, double seconds) {
    return Math.round(1e6 * seconds * point / count) / 1e6;
  }

  private void keep(Slice slice, Map<Metric, Double> figures, Set<Metric> wanted) {
    if (!figures.isEmpty()) {
      points
          .computeIfAbsent(slice, absent -> new EnumMap<>(Metric.class))
          .putAll(Maps.filterKeys(figures, wanted::contains));
    }
  }
}

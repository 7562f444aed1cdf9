package dev.kvbench.engine.traffic;

import static java.util.Objects.requireNonNull;

import dev.kvbench.engine.Warmup;
import dev.kvbench.probe.Scratch;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Traffic;
import java.io.IOException;
import java.util.Map;

/**
 * Warms up the JIT on a separate small store, for traffic that is cold or that ends with its work.
 */
final class SmallStoreWarmup {
  private static final long LOOKUPS = 2_000;

  private interface Exercise {
    Map<Metric, Double> on(TrafficSession session) throws IOException;
  }

  private SmallStoreWarmup() {}

  /** Returns the figures of the warm-up; none if the traffic warms up on its own store. */
  static Map<Metric, Double> warmUpFor(TrafficSource source) throws IOException {
    Traffic traffic = source.traffic();
    if (traffic.warmupSeconds() == 0) {
      return Map.of();
    }
    if (traffic.cold()) {
      return onOtherStore(
          source, session -> new Warmup().untilCompiled(traffic, () -> session.reopened(LOOKUPS)));
    }
    // Traffic that ends with its work cannot run twice on a store, so each step makes a new one.
    return traffic.finite()
        ? new Warmup()
            .untilCompiled(traffic, () -> onOtherStore(source, SmallStoreWarmup::toTheEnd))
        : Map.of();
  }

  private static Map<Metric, Double> toTheEnd(TrafficSession session) throws IOException {
    session.warmUp();
    session.measure();
    return Map.of();
  }

  private static Map<Metric, Double> onOtherStore(TrafficSource source, Exercise exercise)
      throws IOException {
    try (Scratch folder = Scratch.in(requireNonNull(source.directory().getParent()), "other")) {
      TrafficSource small = source.smallCopyIn(folder.path().resolve("store"));
      small.prepare();
      try (TrafficSession session = new TrafficSession(small, "", NanoClock::new)) {
        return exercise.on(session);
      }
    }
  }
}

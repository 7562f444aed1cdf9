package dev.kvbench.traffic;

import static java.util.Objects.requireNonNull;

import dev.kvbench.model.Metric;
import dev.kvbench.model.Traffic;
import dev.kvbench.probe.Scratch;
import dev.kvbench.workload.Warmup;
import java.io.IOException;
import java.util.Map;

/** Warms the JIT on another, small store, for traffic that a warm-up on its own would spoil. */
final class Rehearsal {
  private static final long LOOKUPS = 2_000;

  private interface Play {
    Map<Metric, Double> on(Visits visits) throws IOException;
  }

  private Rehearsal() {}

  /** Returns what it took, which is nothing for traffic that needs none. */
  static Map<Metric, Double> warmUpFor(Trial trial) throws IOException {
    Traffic traffic = trial.traffic();
    if (traffic.warmupSeconds() == 0) {
      return Map.of();
    }
    if (traffic.cold()) {
      return onOtherStore(
          trial, visits -> new Warmup().untilCompiled(traffic, () -> visits.reopened(LOOKUPS)));
    }
    // Work that ends uses its store up, so each step needs a new one.
    return traffic.finite()
        ? new Warmup().untilCompiled(traffic, () -> onOtherStore(trial, Rehearsal::toTheEnd))
        : Map.of();
  }

  private static Map<Metric, Double> toTheEnd(Visits visits) throws IOException {
    visits.warm();
    return Map.of();
  }

  private static Map<Metric, Double> onOtherStore(Trial trial, Play play) throws IOException {
    try (Scratch folder = Scratch.in(requireNonNull(trial.directory().getParent()), "other")) {
      Trial rehearsal = trial.rehearsalIn(folder.path().resolve("store"));
      rehearsal.prepare();
      try (Visits visits = new Visits(rehearsal)) {
        return play.on(visits);
      }
    }
  }
}

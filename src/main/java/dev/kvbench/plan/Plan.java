package dev.kvbench.plan;

import java.util.Optional;
import java.util.function.Consumer;

/** Chooses each next step of a run. It may look at the samples so far, and does no I/O. */
public interface Plan {
  /**
   * Empty when the run is done. A step may come again, with those of its cells that still lack the
   * round. If the plan changes its number of rounds, it first tells {@code onChange} why.
   */
  Optional<Step> next(Consumer<String> onChange);
}

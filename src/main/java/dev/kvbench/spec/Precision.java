package dev.kvbench.spec;

import dev.kvbench.text.Counts;

/**
 * How narrow a run's ratios were asked to be. Its cells then differ in their rounds.
 *
 * @param ended whether the run has stopped adding rounds, whether or not it got there
 */
public record Precision(double percent, boolean ended) {
  /** As it is typed. */
  @Override
  public String toString() {
    return Counts.plain(percent) + "%";
  }
}

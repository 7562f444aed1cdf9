package dev.kvbench.spec;

/**
 * The time that a run is fitted to.
 *
 * @param fixedRounds whether the user chose the rounds
 * @param scale the share of their usual entries that its data sets get
 */
public record Budget(long seconds, boolean fixedRounds, double scale) {
  public Budget withScale(double chosen) {
    return new Budget(seconds, fixedRounds, chosen);
  }

  /** As it is typed. */
  @Override
  public String toString() {
    return seconds % 60 == 0 ? seconds / 60 + "m" : seconds + "s";
  }
}

package dev.kvbench.report.view;

import java.util.Locale;

/** What an axis measures, which tells the scripts how to label it. */
public enum Axis {
  TIME,
  BYTES,
  RATE,
  RATIO,
  /** A ratio, labelled as a change in percent. */
  CHANGE,
  SHARE,
  COUNT,
  SECONDS;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}

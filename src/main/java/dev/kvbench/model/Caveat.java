package dev.kvbench.model;

import com.google.common.base.CaseFormat;

/** A known risk of a library at one durability level. */
public enum Caveat {
  /**
   * A crash of the operating system or a power cut can corrupt it, or leave gaps among its commits.
   */
  OS_CRASH_CORRUPTS,
  /** The library's recovery needs a setting that this level turns off, so it is not killed. */
  NO_RECOVERY,
  /** Through a known fault, a crash can lose commits that this level promises to keep. */
  LOSES_COMMITS;

  @Override
  public String toString() {
    return CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.LOWER_CAMEL, name());
  }
}

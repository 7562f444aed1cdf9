package dev.kvbench.model;

import com.google.common.base.CaseFormat;

/** A fact about a library that can decide for or against it, whatever its speed. */
public enum Trait {
  /** It loads no native code. */
  PURE_JAVA,
  /** Under small commits, its files grow to many times their data. */
  GROWS_UNDER_WRITES,
  /** It stands for its family, where that has several bindings. */
  BEST_BINDING;

  @Override
  public String toString() {
    return CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.LOWER_CAMEL, name());
  }
}

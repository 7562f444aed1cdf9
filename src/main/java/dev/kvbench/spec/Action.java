package dev.kvbench.spec;

import com.google.common.base.CaseFormat;

/** What one operation of traffic does. A mix gives each a share. */
public enum Action {
  READ,
  SCAN,
  INSERT,
  UPDATE,
  READ_MODIFY_WRITE,
  DELETE,
  // A new action goes last, so that the seeded draws of existing mixes stay as they are.
  MULTI_GET,
  PREFIX_SCAN,
  DELETE_RANGE;

  public boolean writes() {
    return this == INSERT || overwrites() || this == DELETE || this == DELETE_RANGE;
  }

  public boolean overwrites() {
    return this == UPDATE || this == READ_MODIFY_WRITE;
  }

  @Override
  public String toString() {
    return CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.LOWER_CAMEL, name());
  }
}

package dev.kvbench.spec;

import com.google.common.base.CaseFormat;

/** What one operation of traffic does. A mix gives each a share. */
public enum Action {
  READ,
  SCAN,
  INSERT,
  UPDATE,
  READ_MODIFY_WRITE,
  DELETE;

  public boolean writes() {
    return this != READ && this != SCAN;
  }

  public boolean overwrites() {
    return this == UPDATE || this == READ_MODIFY_WRITE;
  }

  @Override
  public String toString() {
    return CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.LOWER_CAMEL, name());
  }
}

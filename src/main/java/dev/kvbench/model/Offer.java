package dev.kvbench.model;

import com.google.common.base.CaseFormat;

/** What a buyer asks of a store that no benchmark measures. Its provider answers in a phrase. */
public enum Offer {
  STRUCTURE("Structure"),
  TRANSACTIONS("Transactions"),
  MULTI_PROCESS("Several processes"),
  HOT_BACKUP("Hot backup"),
  REPLICATION("Replication"),
  MONITORING("Monitoring"),
  LICENCE("Licence"),
  STATUS("Age and status");

  private final String title;

  Offer(String title) {
    this.title = title;
  }

  public String title() {
    return title;
  }

  @Override
  public String toString() {
    return CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.LOWER_CAMEL, name());
  }
}

package dev.kvbench.model;

/** What a buyer asks of a store that no benchmark measures. Its provider answers in a phrase. */
public enum Offer {
  STRUCTURE("structure", "Structure"),
  TRANSACTIONS("transactions", "Transactions"),
  MULTI_PROCESS("multiProcess", "Several processes"),
  HOT_BACKUP("hotBackup", "Hot backup"),
  REPLICATION("replication", "Replication"),
  MONITORING("monitoring", "Monitoring"),
  LICENCE("licence", "Licence"),
  STATUS("status", "Age and status");

  private final String id;
  private final String title;

  Offer(String id, String title) {
    this.id = id;
    this.title = title;
  }

  public String title() {
    return title;
  }

  @Override
  public String toString() {
    return id;
  }
}

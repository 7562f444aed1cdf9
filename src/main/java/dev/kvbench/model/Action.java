package dev.kvbench.model;

/** What one operation of traffic does. A mix gives each a share. */
public enum Action {
  READ("read"),
  SCAN("scan"),
  INSERT("insert"),
  UPDATE("update"),
  READ_MODIFY_WRITE("readModifyWrite"),
  DELETE("delete");

  private final String id;

  Action(String id) {
    this.id = id;
  }

  public boolean writes() {
    return this != READ && this != SCAN;
  }

  public boolean overwrites() {
    return this == UPDATE || this == READ_MODIFY_WRITE;
  }

  @Override
  public String toString() {
    return id;
  }
}

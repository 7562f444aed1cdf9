package dev.kvbench.model;

/** What a library's makers warn of at one durability level. */
public enum Caveat {
  /** A crash of the operating system or a power cut can corrupt the whole store. */
  OS_CRASH_CORRUPTS("osCrashCorrupts"),
  /** The library's recovery needs a setting that this level turns off, so it is not killed. */
  NO_RECOVERY("noRecovery");

  private final String id;

  Caveat(String id) {
    this.id = id;
  }

  @Override
  public String toString() {
    return id;
  }
}

package dev.kvbench.spec;

import java.util.Locale;

/** The collectors that a study can choose by name. */
enum GarbageCollector {
  G1("G1"),
  PARALLEL("Parallel"),
  SERIAL("Serial"),
  ZGC("Z"),
  SHENANDOAH("Shenandoah");

  private final String nameInFlag;

  GarbageCollector(String nameInFlag) {
    this.nameInFlag = nameInFlag;
  }

  String jvmFlag() {
    return "-XX:+Use" + nameInFlag + "GC";
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}

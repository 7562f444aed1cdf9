package dev.kvbench.result;

import java.util.List;
import java.util.Locale;

/**
 * Stores that differ only in the build of their library.
 *
 * @param stores their ids, from the oldest version to the newest
 * @param files one for each pair of them; none until they have been checked
 */
public record VersionSeries(List<String> stores, List<FileCheck> files) {

  /**
   * Whether two versions can use each other's files.
   *
   * @param upgrade whether the newer one reads what the older one wrote, and writes on
   * @param rollBack whether the older one then reads that
   * @param downgrade whether the older one reads a store that the newer one created
   */
  public record FileCheck(
      String older,
      String newer,
      Compatibility upgrade,
      Compatibility rollBack,
      Compatibility downgrade) {}

  /** {@code cause} is empty for a yes. */
  public record Compatibility(Kind kind, String cause) {
    public static final Compatibility YES = new Compatibility(Kind.YES, "");
  }

  public enum Kind {
    YES,
    NO,
    /** What had to come first did not work. */
    UNKNOWN;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}

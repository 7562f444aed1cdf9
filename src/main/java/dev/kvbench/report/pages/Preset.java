package dev.kvbench.report.pages;

import com.google.common.base.CaseFormat;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;

/** A way to rank stores by their bulk passes. The mixes come first, as they do on the page. */
enum Preset {
  CACHE(
      "Read-heavy cache",
      "a read-heavy cache",
      "Time for an operation, at 95% lookups and 5% bulk writes."),
  LOG(
      "Write-heavy log",
      "a write-heavy log",
      "Time for an operation, at 90% bulk writes and 10% lookups."),
  LOOKUPS("Lookups", "lookups", "Fetches by key (readKey)."),
  WHOLE_VALUES(
      "Whole values", "lookups of whole values", "Fetches by key that read every byte (readFull)."),
  WRITES(
      "Writes", "writes", "Inserts into an empty store, with the work that they put off (write)."),
  SCANS("Scans", "scans", "The mean time for an entry in"),
  DISK("Smallest on disk", "size on disk", "The blocks allocated after the load.");

  /** Those that the table has a column for. */
  static final ImmutableList<Preset> COLUMNS =
      ImmutableList.of(LOOKUPS, WHOLE_VALUES, SCANS, WRITES, DISK);

  final String title;

  /** Follows "For" in a sentence. */
  final String subject;

  /** That of the scans goes on with their names. */
  final String description;

  Preset(String title, String subject, String description) {
    this.title = title;
    this.subject = subject;
    this.description = description;
  }

  String id() {
    return CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.LOWER_HYPHEN, name());
  }

  /** The kinds of operation whose times it adds, in percent. */
  ImmutableMap<Preset, Integer> shares() {
    return switch (this) {
      case CACHE -> ImmutableMap.of(LOOKUPS, 95, WRITES, 5);
      case LOG -> ImmutableMap.of(WRITES, 90, LOOKUPS, 10);
      case LOOKUPS, WHOLE_VALUES, WRITES, SCANS -> ImmutableMap.of(this, 100);
      case DISK -> ImmutableMap.of();
    };
  }

  /** Whether it is a share of the mixes, and so needs no button of its own beside them. */
  boolean isPlain() {
    return this == LOOKUPS || this == WHOLE_VALUES || this == WRITES;
  }
}

package dev.kvbench.report.words;

import dev.kvbench.question.rank.Preset;

/**
 * What the report calls a preset.
 *
 * @param subject follows "For" in a sentence
 * @param description that of the scans goes on with their names
 */
public record PresetWords(String title, String subject, String description) {
  public static PresetWords of(Preset preset) {
    return switch (preset) {
      case CACHE ->
          new PresetWords(
              "Read-heavy cache",
              "a read-heavy cache",
              "Time for an operation, at 95% lookups and 5% bulk writes.");
      case LOG ->
          new PresetWords(
              "Write-heavy log",
              "a write-heavy log",
              "Time for an operation, at 90% bulk writes and 10% lookups.");
      case LOOKUPS -> new PresetWords("Lookups", "lookups", "Fetches by key (readKey).");
      case WHOLE_VALUES ->
          new PresetWords(
              "Whole values",
              "lookups of whole values",
              "Fetches by key that read every byte (readFull).");
      case WRITES ->
          new PresetWords(
              "Writes",
              "writes",
              "Inserts into an empty store, with the work that they put off (write).");
      case SCANS -> new PresetWords("Scans", "scans", "The mean time for an entry in");
      case DISK ->
          new PresetWords(
              "Smallest on disk", "size on disk", "The blocks allocated after the load.");
    };
  }
}

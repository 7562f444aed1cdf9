package dev.kvbench.powercut;

import java.util.BitSet;

/**
 * One state in which a power cut may leave the files.
 *
 * @param cut the number of the first event that came too late
 * @param commits those that had been acknowledged at the cut
 * @param posix whether it follows only POSIX's rules, and not those of ext4 and XFS
 * @param kept the numbers of the events that reached the disk
 * @param fullLengths whether the files' lengths reached the disk ahead of their data
 */
public record Image(
    int cut, long commits, Survivors survivors, boolean posix, BitSet kept, boolean fullLengths) {
  /** Which unsynced blocks reach the disk. The others have an earlier content, or zeros. */
  public enum Survivors {
    NONE,
    ALL,
    HALF,
    ALL_BUT_ONE
  }

  public String inWords() {
    return switch (survivors) {
      case NONE ->
          "No unsynced data reached the disk."
              + (posix
                  ? " Neither did some changes to names, whose folder was not synced. POSIX allows that, but ext4 and XFS keep them."
                  : "");
      case ALL -> "All that was unsynced reached the disk.";
      case HALF, ALL_BUT_ONE ->
          "Some unsynced blocks did not reach the disk, and have an earlier content or zeros."
              + (fullLengths ? " The files' lengths did reach it." : "")
              + (posix
                  ? " New blocks arrived out of order. POSIX allows that, but it is rare on ext4 and XFS."
                  : "");
    };
  }
}

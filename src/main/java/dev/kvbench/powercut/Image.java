package dev.kvbench.powercut;

import java.util.BitSet;

/**
 * One state in which a power cut may leave the files.
 *
 * @param cut the number of the first event that came too late
 * @param commits those that had been acknowledged at the cut
 * @param kept the numbers of the events that reached the disk
 */
public record Image(int cut, long commits, Survivors survivors, BitSet kept) {
  /** What reached the disk without a sync. */
  public enum Survivors {
    NONE("Nothing that was unsynced reached the disk."),
    POSIX(
        "No unsynced data reached the disk, and neither did some changes to the names in a folder that was not synced. POSIX allows that; ext4 and XFS would have kept them."),
    ALL("All that was unsynced reached the disk."),
    HALF(
        "The files' lengths and about half of the unsynced blocks reached the disk. The others have an earlier content, or zeros."),
    ALL_BUT_ONE(
        "All unsynced blocks but one reached the disk. That one has an earlier content, or zeros.");

    private final String inWords;

    Survivors(String inWords) {
      this.inWords = inWords;
    }

    public String inWords() {
      return inWords;
    }
  }
}

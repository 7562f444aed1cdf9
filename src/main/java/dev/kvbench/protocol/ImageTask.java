package dev.kvbench.protocol;

import java.nio.file.Path;

/**
 * One image of a round of power cuts.
 *
 * @param number its place in the round, from 0
 * @param folder where it is, or is to be made
 */
public record ImageTask(int number, String folder) {
  /** The folder that the library opens. */
  public Path storeFolder() {
    return Path.of(folder, "store");
  }

  /** The text that says how it was made. */
  public Path note() {
    return Path.of(folder, "README.txt");
  }
}

package dev.kvbench.run;

import static java.util.stream.Collectors.joining;

import dev.kvbench.protocol.ImageTask;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Metric;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;

/**
 * The failed images of one cell, in the run's folder. Only the first of each kind is kept, with its
 * crash report, since all would fill the disk.
 *
 * @param command the one that repeats the cell
 */
record KeptImages(Path runFolder, Cell cell, String command) {
  /** Its path from the run's folder. */
  String nameOf(Metric kind) {
    return String.join("/", "images", FileNames.of(cell), kind.toString());
  }

  ImageTask placeOf(Metric kind, int number) {
    return new ImageTask(number, runFolder.resolve(nameOf(kind)).toString());
  }

  void discard(List<String> crashReports) throws IOException {
    for (String report : crashReports) {
      Files.deleteIfExists(runFolder.resolve(report));
    }
  }

  /** Adds to the worker's note on how the image was made. */
  void describe(ImageTask image, int round, String found, List<String> crashReports)
      throws IOException {
    Files.writeString(
        image.note(),
        """

        On reopening: %s%s

        The folder "store" is the disk as the cut left it. Open a copy, since opening changes it.
        It is from round %s of this command, though a store's background threads may vary its images:
          %s
        """
            .formatted(
                found,
                crashReports.stream().map(report -> " (see " + report + ")").collect(joining()),
                round,
                command),
        StandardOpenOption.APPEND);
  }
}

package dev.kvbench.run;

import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Mode;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.stream.Stream;

/** The folder that a run's files go to. It was new or empty, and no other run has it. */
public record RunFolder(Path path) {
  private static final String REMEDY = "give --out a new or empty folder that you can write to";

  /** Refuses a folder that holds anything, without touching it. */
  public static void mustBeVacant(Path out) {
    if (!Files.exists(out)) {
      return;
    }
    if (!Files.isDirectory(out)) {
      throw new BadInputException("--out " + out + " is a file; " + REMEDY);
    }
    try (Stream<Path> content = Files.list(out)) {
      if (content.findAny().isPresent()) {
        throw new BadInputException("--out " + out + " is not empty; " + REMEDY);
      }
    } catch (IOException e) {
      throw new BadInputException("cannot read --out " + out, e, REMEDY);
    }
  }

  public static RunFolder claim(Path out) {
    try {
      RunFolder folder = new RunFolder(Files.createDirectories(out).toAbsolutePath().normalize());
      // Of two runs that both found it empty, only one can make this.
      Files.createDirectory(folder.logs());
      return folder;
    } catch (IOException e) {
      throw new BadInputException("cannot write to --out " + out, e, REMEDY);
    }
  }

  /** A new folder in {@code parent}, named for the time in UTC. */
  public static RunFolder claimNew(Path parent, Mode mode) {
    String name =
        DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss").format(LocalDateTime.now(ZoneOffset.UTC))
            + "-"
            + mode;
    try {
      Files.createDirectories(parent);
      for (int attempt = 1; ; attempt++) {
        try {
          return claim(
              Files.createDirectory(parent.resolve(attempt == 1 ? name : name + "-" + attempt)));
        } catch (FileAlreadyExistsException sameSecond) {
          // The next attempt takes the next name.
        }
      }
    } catch (IOException e) {
      throw new BadInputException("cannot write to " + parent.toAbsolutePath(), e, REMEDY);
    }
  }

  Path logs() {
    return path.resolve("logs");
  }
}

package dev.kvbench.run;

import dev.kvbench.model.BadInputException;
import dev.kvbench.plan.Request;
import dev.kvbench.result.Results;
import dev.kvbench.result.ResultsFile;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The folders under {@code results}, for runs with no {@code --out}. */
public final class DefaultFolders {
  private static final Path PARENT = Path.of("results");
  private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss");

  private DefaultFolders() {}

  /** A new one, named for the time in UTC. */
  public static Path create(String kind) {
    String name = TIME.format(LocalDateTime.now(ZoneOffset.UTC)) + "-" + kind;
    try {
      Files.createDirectories(PARENT);
      for (int attempt = 1; ; attempt++) {
        try {
          return Files.createDirectory(PARENT.resolve(attempt == 1 ? name : name + "-" + attempt));
        } catch (FileAlreadyExistsException sameSecond) {
          // The next attempt takes the next name.
        }
      }
    } catch (IOException e) {
      throw new BadInputException(
          "cannot write to " + PARENT.toAbsolutePath(), e, RunFolder.REMEDY);
    }
  }

  /**
   * The latest run of the same command, or of one with less effort, or else the latest unfinished
   * run. Resuming that one is refused with the difference named, which a fresh start would hide.
   */
  static Optional<Path> toResume(Request request) {
    List<Path> latestFirst =
        Stream.ofNullable(PARENT.toFile().list())
            .flatMap(Stream::of)
            .filter(name -> name.matches("\\d{8}-\\d{6}-" + request.mode() + "(-\\d+)?"))
            .sorted(Comparator.reverseOrder())
            .map(PARENT::resolve)
            .toList();
    return latest(latestFirst, run -> run.run().command().equals(request.command()))
        .or(
            () ->
                latest(
                    latestFirst,
                    run ->
                        request.extendsRun(run)
                            && withoutEffort(run.run().command())
                                .equals(withoutEffort(request.command()))))
        .or(() -> latest(latestFirst, run -> !run.complete()))
        .or(() -> latestFirst.stream().filter(folder -> !hasSaved(folder)).findFirst());
  }

  /** A damaged file is refused and not skipped, because it may belong to the wanted run. */
  private static Optional<Path> latest(List<Path> folders, Predicate<Results> wanted) {
    return folders.stream()
        .filter(folder -> hasSaved(folder) && wanted.test(ResultsFile.read(folder)))
        .findFirst();
  }

  private static String withoutEffort(String command) {
    return command.replaceAll(" --(budget|rounds|precision) \\S+", "");
  }

  private static boolean hasSaved(Path folder) {
    return Files.exists(folder.resolve(ResultsFile.NAME));
  }
}

package dev.kvbench.run;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.kvbench.model.BadInputException;
import dev.kvbench.probe.ProcessLock;
import dev.kvbench.probe.RunScratch;
import dev.kvbench.result.AtomicFile;
import dev.kvbench.result.Results;
import dev.kvbench.result.ResultsFile;
import dev.kvbench.run.process.MemoryCap;
import dev.kvbench.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The folder that a run's files go to, which no other run has while this is open. */
public final class RunFolder implements AutoCloseable {
  static final String REMEDY = "give --out a new or empty folder that you can write to";
  public static final String LOGS = "logs";

  /** It stays after the run, because two processes could both lock a file that is deleted. */
  private static final String LOCK = "run.lock";

  /**
   * What a run makes outside its folder, and a SIGKILL would leave there. The lock file lists it.
   */
  record Leftovers(String scratch, List<String> cgroups) {}

  private final Path path;
  private final ProcessLock lock;

  private RunFolder(Path path, ProcessLock lock) {
    this.path = path;
    this.lock = lock;
  }

  /** Refuses a folder that holds anything, without touching it. */
  static void mustBeVacant(Path out) {
    if (Files.exists(out.resolve(LOGS).resolve(LOCK))) {
      throw new BadInputException(
          "--out %s holds another run; add --resume if that was stopped, or %s"
              .formatted(out, REMEDY));
    }
    if (!contentOf(out).isEmpty()) {
      throw new BadInputException("--out " + out + " is not empty; " + REMEDY);
    }
  }

  /** Empty for a vacant folder, and for one whose run died before its first save. */
  public static Optional<Results> savedIn(Path out) {
    if (Files.exists(out.resolve(ResultsFile.NAME))) {
      return Optional.of(ResultsFile.read(out));
    }
    Path logs = out.resolve(LOGS);
    boolean ours =
        contentOf(out).stream()
                .allMatch(
                    file ->
                        AtomicFile.isDraft(file) || (file.equals(logs) && Files.isDirectory(logs)))
            && contentOf(logs).stream().allMatch(logs.resolve(LOCK)::equals);
    if (!ours) {
      throw new BadInputException(
          "--out %s has no %s to resume from, and is not empty; name the folder of the stopped run"
              .formatted(out, ResultsFile.NAME));
    }
    return Optional.empty();
  }

  /** Removes what a killed run left, here and elsewhere. */
  static void clearUp(Path out) throws IOException {
    if (!Files.exists(out.resolve(LOGS))) {
      return;
    }
    try (RunFolder folder = lock(out)) {
      for (Path file : contentOf(out)) {
        if (AtomicFile.isDraft(file)) {
          Files.delete(file);
        }
      }
      Leftovers left = Json.MAPPER.readValue(folder.lock.note(), Leftovers.class);
      // The note may be in a copy of the folder, while the run that wrote it goes on.
      if (RunScratch.removeIfAbandoned(Path.of(left.scratch()))) {
        left.cgroups().forEach(cgroup -> MemoryCap.ChildCgroup.removeIfOurs(Path.of(cgroup)));
      }
    } catch (JsonProcessingException diedBeforeItsNote) {
      // The run died before it made anything.
    }
  }

  /** Takes the folder, unless another run has written to it since {@code seen} was read. */
  static RunFolder claim(Path out, Optional<Results> seen) {
    RunFolder folder = lock(out);
    if (!savedIn(out).equals(seen)) {
      folder.close();
      throw inUse(out);
    }
    return folder;
  }

  void noteLeftovers(Path scratch, List<Path> cgroups) throws IOException {
    lock.note(
        Json.line(new Leftovers(scratch.toString(), cgroups.stream().map(Path::toString).toList()))
            + "\n");
  }

  Path path() {
    return path;
  }

  Path logs() {
    return path.resolve(LOGS);
  }

  @Override
  public void close() {
    lock.close();
  }

  private static RunFolder lock(Path out) {
    try {
      Path logs = Files.createDirectories(Files.createDirectories(out).resolve(LOGS));
      return new RunFolder(
          out.toAbsolutePath().normalize(),
          ProcessLock.take(logs.resolve(LOCK)).orElseThrow(() -> inUse(out)));
    } catch (IOException e) {
      throw new BadInputException("cannot write to --out " + out, e, REMEDY);
    }
  }

  private static BadInputException inUse(Path out) {
    return new BadInputException(
        "--out "
            + out
            + " is in use by another run; wait for it to end, or give --out another folder");
  }

  private static List<Path> contentOf(Path out) {
    if (!Files.exists(out)) {
      return List.of();
    }
    if (!Files.isDirectory(out)) {
      throw new BadInputException("--out " + out + " is a file; " + REMEDY);
    }
    try (Stream<Path> content = Files.list(out)) {
      return content.toList();
    } catch (IOException e) {
      throw new BadInputException("cannot read --out " + out, e, REMEDY);
    }
  }
}

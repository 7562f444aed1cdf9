package dev.kvbench.run.process;

import dev.kvbench.probe.Machine;
import dev.kvbench.protocol.Job;
import dev.kvbench.protocol.Reply;
import dev.kvbench.result.Outcome;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Puts what went wrong with a job into plain words.
 *
 * @param output the end of what its worker logged during the job
 */
public record FailureCause(Job job, String output) {
  /** Stores that run into a full disk may only crash, or hang. */
  private static final long FULL_BYTES = 1 << 20;

  private static final int SIGNALLED = 128;
  private static final int SIGABRT = 6;
  private static final int SIGKILL = 9;
  private static final String DISK_FULL =
      "the disk is full; free some space, lower --entries or change --dir";
  private static final String NO_HANDLES = "it ran out of file handles; raise 'ulimit -n'";
  private static final String KILLED =
      "its JVM was killed with SIGKILL, as the kernel does to one that outgrows ";
  private static final Pattern SIGNAL = Pattern.compile("^#  (SIG\\w+) \\(", Pattern.MULTILINE);
  private static final Pattern FRAME = Pattern.compile("Problematic frame:\\R# \\w+ +(.+)");
  private static final Pattern HEAP = Pattern.compile("OutOfMemoryError: (Java heap|GC overhead)");

  /** What a worker's end without a reply means. */
  Reply death(int exitCode, long pid) {
    Optional<String> signal = find(SIGNAL);
    if (signal.isPresent()) {
      return Reply.failed(
              "its JVM crashed with "
                  + signal.get()
                  + find(FRAME)
                      .map(frame -> " in " + frame.strip().replaceAll("\\s+", " "))
                      .orElse(""))
          .withLog("logs/crash-" + pid + ".log");
    }
    return Reply.failed(
        exitCode == SIGNALLED + SIGKILL
            ? KILLED + (job.memoryCap() > 0 ? "its memory cap" : "the memory")
            : "its JVM died with exit code "
                + exitCode
                + (isCrash(exitCode) ? ", as when a library calls abort" : ""));
  }

  /** Whether a worker that has ended did so by a fault in its own code. */
  boolean isCrash(int exitCode) {
    return exitCode == SIGNALLED + SIGABRT || find(SIGNAL).isPresent();
  }

  /** Whether a failure may be the machine's doing, however sound the store's files are. */
  public static boolean blamesTheMachine(Outcome.Unmeasured problem) {
    return !(problem instanceof Outcome.Failed)
        || Stream.of(DISK_FULL, NO_HANDLES, KILLED).anyMatch(problem.cause()::startsWith);
  }

  /**
   * Names a shortage on the machine in place of its symptom. That is a failure even where it looked
   * like a platform's lack, or like a store that does not recover.
   */
  public Reply explain(Reply reply) {

    return shortage(output + reply.outcome()).map(Reply::failed).orElse(reply);
  }

  private Optional<String> shortage(String evidence) {
    if (evidence.contains("No space left on device")
        || evidence.contains("Disk quota exceeded")
        || Machine.freeBytes(Path.of(job.dataDir())) < FULL_BYTES) {
      return Optional.of(DISK_FULL);
    }
    if (evidence.contains("Too many open files")) {
      return Optional.of(NO_HANDLES);
    }
    if (HEAP.matcher(evidence).find()) {
      return Optional.of(
          "it ran out of heap; raise -Xmx"
              + (job.memoryCap() > 0 ? " or --memory-limit" : "")
              + ", or measure less data");
    }
    return Stream.of("OutOfMemoryError:", "insufficient memory for the Java", "std::bad_alloc")
            .anyMatch(evidence::contains)
        ? Optional.of("it ran out of memory; lower --entries, or give it more")
        : Optional.empty();
  }

  private Optional<String> find(Pattern pattern) {
    return pattern.matcher(output).results().map(match -> match.group(1)).findFirst();
  }
}

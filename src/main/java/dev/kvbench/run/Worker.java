package dev.kvbench.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.kvbench.model.Durations;
import dev.kvbench.model.Job;
import dev.kvbench.model.Json;
import dev.kvbench.model.Outcome;
import dev.kvbench.model.Reply;
import dev.kvbench.probe.Scratch;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A running worker JVM. Jobs go to its standard input; what else it prints goes to its log. */
final class Worker implements AutoCloseable {
  static final String JAVA = Path.of(System.getProperty("java.home"), "bin", "java").toString();

  private static final Duration EXIT_GRACE = Duration.ofSeconds(10);
  private static final int EVIDENCE_BYTES = 1 << 16;

  private final Process process;
  private final Scratch temp;
  private final Path log;
  private final BufferedWriter jobs;
  private final Thread reader;

  /** An empty element stands for the end of its output. */
  private final BlockingQueue<Optional<String>> replies = new LinkedBlockingQueue<>();

  private long jobsLogStart;
  private boolean paused;

  /** Starts it. {@code temp} is its temporary folder, which goes when it does. */
  Worker(List<String> command, Scratch temp, Path log) throws IOException {
    this.jobsLogStart = log.toFile().length();
    this.process =
        builder(command).redirectError(ProcessBuilder.Redirect.appendTo(log.toFile())).start();
    this.temp = temp;
    this.log = log;
    this.jobs = process.outputWriter(UTF_8);
    this.reader = new Thread(this::readOutput, "kvbench-worker-output");
    reader.setDaemon(true);
    reader.start();
  }

  static ProcessBuilder builder(List<String> command) {
    ProcessBuilder builder = new ProcessBuilder(command);
    // What these held is already among the JVM arguments that the command repeats.
    builder
        .environment()
        .keySet()
        .removeAll(Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
    // The C library's messages stay in English, which is how a diagnosis knows them.
    builder.environment().put("LANGUAGE", "C");
    return builder;
  }

  Reply run(Job job, Duration timeout) throws InterruptedException {
    paused = false;
    send(job);
    return next(job, timeout)
        .orElseGet(
            () ->
                explained(
                    job,
                    new Reply(
                        new Outcome.TimedOut(
                            "no result within "
                                + Durations.clock(timeout)
                                + "; if it is only slow, raise --timeout"),
                        null)));
  }

  /** Sends SIGKILL after the delay. Returns a reply only if the job ended before that. */
  Optional<Reply> killAfter(Job job, Duration delay) throws InterruptedException {
    Optional<Reply> early = next(job, delay);
    kill();
    return early;
  }

  /** Whether the run was paused during the last job. */
  boolean wasPaused() {
    return paused;
  }

  @Override
  public void close() {
    try {
      jobs.close();
    } catch (IOException alreadyDead) {
      // Closing its input is only the polite way to end it.
    }
    Uninterruptibles.joinUninterruptibly(reader, EXIT_GRACE);
    kill();
    temp.close();
  }

  private void kill() {
    process.destroyForcibly().onExit().join();
  }

  private Optional<Reply> next(Job job, Duration wait) throws InterruptedException {
    PauseClock clock = new PauseClock(Instant::now);
    Optional<String> line = null;
    for (Duration left = wait;
        line == null && left.toMillis() > 0;
        left = wait.minus(clock.awake())) {
      line =
          replies.poll(
              Math.min(left.toMillis(), PauseClock.TICK.toMillis()), TimeUnit.MILLISECONDS);
    }
    paused |= clock.sawPause();
    if (line == null) {
      return Optional.empty();
    }
    Reply reply = explained(job, line.isPresent() ? parse(line.get()) : death(job));
    jobsLogStart = log.toFile().length();
    return Optional.of(reply);
  }

  private static Reply parse(String line) {
    try {
      return Json.MAPPER.readValue(line, Reply.class);
    } catch (JsonProcessingException e) {
      return Reply.failed("its reply was garbled by other output");
    }
  }

  private Reply death(Job job) throws InterruptedException {
    process.waitFor(EXIT_GRACE.toSeconds(), TimeUnit.SECONDS);
    kill();
    return Reply.failed(diagnosis(job).death(process.exitValue(), process.pid()));
  }

  private Reply explained(Job job, Reply reply) {
    if (reply.sound()) {
      return reply;
    }
    return diagnosis(job)
        .explain(reply)
        .rewording(cause -> cause + " (see logs/" + log.getFileName() + ")");
  }

  private Diagnosis diagnosis(Job job) {
    try (InputStream logged = Files.newInputStream(log)) {
      logged.skipNBytes(Math.max(jobsLogStart, Files.size(log) - EVIDENCE_BYTES));
      return new Diagnosis(job, new String(logged.readNBytes(EVIDENCE_BYTES), UTF_8));
    } catch (IOException logLost) {
      return new Diagnosis(job, "");
    }
  }

  private void send(Job job) {
    try {
      jobs.write(Json.line(job) + "\n");
      jobs.flush();
    } catch (IOException alreadyDead) {
      // The end of its output is on its way, and brings the exit code.
    }
  }

  private void readOutput() {
    // A PrintStream swallows errors: a full disk may cost the log, but not the reply.
    try (BufferedReader output = process.inputReader(UTF_8);
        PrintStream logged =
            new PrintStream(new FileOutputStream(log.toFile(), true), false, UTF_8)) {
      for (String line = output.readLine(); line != null; line = output.readLine()) {
        logged.print(line + "\n");
        if (line.startsWith(Reply.PREFIX)) {
          replies.add(Optional.of(line.substring(Reply.PREFIX.length())));
        }
      }
    } catch (IOException closedByKill) {
      // That is the end of its output too.
    } finally {
      replies.add(Optional.empty());
    }
  }
}

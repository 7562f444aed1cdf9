package dev.kvbench.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.kvbench.model.Job;
import dev.kvbench.model.Json;
import dev.kvbench.model.Outcome;
import dev.kvbench.model.Reply;
import dev.kvbench.probe.Scratch;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A running worker JVM. Jobs go to its standard input; what else it prints goes to its log. */
final class Worker implements AutoCloseable {
  private static final Duration EXIT_GRACE = Duration.ofSeconds(10);
  private static final int KILLED = 128 + 9;

  private final Process process;
  private final Scratch temp;
  private final Path log;
  private final BufferedWriter jobs;
  private final Thread reader;

  /** An empty element stands for the end of its output. */
  private final BlockingQueue<Optional<String>> replies = new LinkedBlockingQueue<>();

  /** Starts it. {@code temp} is its temporary folder, which goes when it does. */
  Worker(List<String> command, Scratch temp, Path log) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.appendTo(log.toFile()));
    // What these held is already among the JVM arguments that the command repeats.
    builder
        .environment()
        .keySet()
        .removeAll(Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
    this.process = builder.start();
    this.temp = temp;
    this.log = log;
    this.jobs = process.outputWriter(UTF_8);
    this.reader = new Thread(this::readOutput, "kvbench-worker-output");
    reader.setDaemon(true);
    reader.start();
  }

  Reply measure(Job job, Duration timeout) throws IOException, InterruptedException {
    send(job);
    Optional<String> line = replies.poll(timeout.toMillis(), TimeUnit.MILLISECONDS);
    String seeLog = " (see logs/" + log.getFileName() + ")";
    if (line == null) {
      return new Reply(
          new Outcome.TimedOut("no result within " + Forecast.clock(timeout) + seeLog), null);
    }
    if (line.isEmpty()) {
      return Reply.failed(
          "its JVM died with exit code "
              + process.waitFor()
              + (job.memoryCap() > 0 && process.exitValue() == KILLED
                  ? ", as it does when it outgrows its memory cap"
                  : "")
              + seeLog);
    }
    Reply reply = Json.MAPPER.readValue(line.get(), Reply.class);
    return reply.outcome() instanceof Outcome.Failed failed
        ? Reply.failed(failed.cause() + seeLog)
        : reply;
  }

  @Override
  public void close() {
    try {
      jobs.close();
    } catch (IOException alreadyDead) {
      // Closing its input is only the polite way to end it.
    }
    Uninterruptibles.joinUninterruptibly(reader, EXIT_GRACE);
    process.destroyForcibly().onExit().join();
    temp.close();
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
    try (BufferedReader output = process.inputReader(UTF_8);
        BufferedWriter logged = Files.newBufferedWriter(log, StandardOpenOption.APPEND)) {
      for (String line = output.readLine(); line != null; line = output.readLine()) {
        logged.write(line + "\n");
        logged.flush();
        if (line.startsWith(Reply.PREFIX)) {
          replies.add(Optional.of(line.substring(Reply.PREFIX.length())));
        }
      }
    } catch (IOException logLost) {
      process.destroyForcibly();
    } finally {
      replies.add(Optional.empty());
    }
  }
}

package dev.kvbench.run.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.google.common.base.CaseFormat;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.kvbench.probe.Memory;
import dev.kvbench.probe.Scratch;
import dev.kvbench.protocol.Command;
import dev.kvbench.protocol.ImageTask;
import dev.kvbench.protocol.Job;
import dev.kvbench.protocol.Reply;
import dev.kvbench.result.Outcome;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.ProbeTarget;
import dev.kvbench.spec.Turn;
import dev.kvbench.text.Durations;
import dev.kvbench.text.Json;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** A running worker JVM. Commands go to its standard input, and all that it prints to its log. */
final class WorkerProcess implements WorkerHandle {

  private static final Duration EXIT_GRACE = Duration.ofSeconds(10);
  private static final int EVIDENCE_BYTES = 1 << 16;

  /**
   * Ctrl-C reaches the worker too. Waiting this long keeps that from being saved as its failure.
   */
  private static final Duration SIGNAL_GRACE = Duration.ofSeconds(1);

  private final Process process;
  private final Scratch temp;
  private final WorkerLog log;
  private final BufferedWriter commands;
  private final Thread reader;
  private final Parker parker;

  /** An empty element stands for the end of its output. */
  private final BlockingQueue<Optional<String>> replies = new LinkedBlockingQueue<>();

  private final List<Double> turns = new ArrayList<>();
  private final Map<String, Long> phases = new HashMap<>();
  private long jobsLogStart;
  private boolean paused;
  private @Nullable Job job;
  private Duration timeout = Duration.ZERO;
  private Duration waited = Duration.ZERO;

  /** Starts the JVM. {@code temp} is its temporary folder, which is removed when it ends. */
  WorkerProcess(List<String> command, Scratch temp, WorkerLog log) throws IOException {
    this.jobsLogStart = log.output().toFile().length();
    this.process =
        builder(command)
            .redirectError(ProcessBuilder.Redirect.appendTo(log.output().toFile()))
            .start();
    this.temp = temp;
    this.parker = new Parker(process.pid());
    this.log = log;
    this.commands = process.outputWriter(UTF_8);
    this.reader = new Thread(this::readOutput, "kvbench-worker-output");
    reader.setDaemon(true);
    reader.start();
  }

  static ProcessBuilder builder(List<String> command) {
    ProcessBuilder builder = new ProcessBuilder(command);
    // The command already repeats the options that these variables held.
    builder
        .environment()
        .keySet()
        .removeAll(Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
    // The C library's messages stay in English, which is how a diagnosis knows them.
    builder.environment().put("LANGUAGE", "C");
    return builder;
  }

  @Override
  public void open(Job next, Duration limit) throws Failure, InterruptedException {
    job = next;
    timeout = limit;
    waited = Duration.ZERO;
    paused = false;
    turns.clear();
    phases.clear();
    call(Command.Type.OPEN);
  }

  @Override
  public void load() throws Failure, InterruptedException {
    call(Command.Type.LOAD);
  }

  @Override
  public void verify() throws Failure, InterruptedException {
    call(Command.Type.VERIFY);
  }

  @Override
  public void rewrite() throws Failure, InterruptedException {
    call(Command.Type.REWRITE);
  }

  @Override
  public void verifyRewritten() throws Failure, InterruptedException {
    call(Command.Type.VERIFY_REWRITTEN);
  }

  @Override
  public void prepare() throws Failure, InterruptedException {
    call(Command.Type.PREPARE);
  }

  @Override
  public void warmUp() throws Failure, InterruptedException {
    call(Command.Type.WARM_UP);
  }

  @Override
  public Reply takeTurn(Turn turn) throws Failure, InterruptedException {
    Reply reply = call(new Command(Command.Type.TAKE_TURN, null, turn, null, null));
    ((Outcome.Measured) reply.outcome()).figure(Metric.TIME).ifPresent(turns::add);
    return reply;
  }

  @Override
  public Reply probe(ProbeTarget target) throws Failure, InterruptedException {
    return call(new Command(Command.Type.PROBE, null, null, target, null));
  }

  @Override
  public Reply measure() throws Failure, InterruptedException {
    Reply reply = call(Command.Type.MEASURE);
    Outcome.Measured measured = (Outcome.Measured) reply.outcome();
    return new Reply(
        measured.with(measured.breakdown().withTimes(List.copyOf(turns), phases)),
        reply.conditions());
  }

  @Override
  public Reply writeAndKill(Duration delay) throws Failure, InterruptedException {
    Reply started = call(Command.Type.WRITE_UNTIL_KILLED);
    Optional<Reply> endedEarly = next(delay);
    kill();
    return checked(endedEarly.orElse(started));
  }

  @Override
  public Reply makeImage(ImageTask image) throws Failure, InterruptedException {
    return call(new Command(Command.Type.MAKE_IMAGE, null, null, null, image));
  }

  @Override
  public Reply reopenImage(ImageTask image) throws Failure, InterruptedException {
    return call(new Command(Command.Type.REOPEN_IMAGE, null, null, null, image));
  }

  @Override
  public void park() throws Failure, InterruptedException {
    if (!parker.wasUsed()) {
      call(Command.Type.LEAVE_PROCESS_GROUP);
    }
    setParked(true);
  }

  @Override
  public long anonymousBytes() {
    return Memory.anonymousBytesOf(process.pid());
  }

  @Override
  public void closeJob() throws Failure, InterruptedException {
    call(Command.Type.CLOSE);
    jobsLogStart = log.output().toFile().length();
  }

  @Override
  public boolean sawPause() {
    return paused;
  }

  @Override
  public void close() {
    parker.close();
    IOUtils.closeQuietly(commands);
    Uninterruptibles.joinUninterruptibly(reader, EXIT_GRACE);
    kill();
    log.save(process.pid());
    temp.close();
  }

  private void kill() {
    process.destroyForcibly().onExit().join();
  }

  private void setParked(boolean parked) throws Failure {
    try {
      parker.setParked(parked);
    } catch (IOException e) {
      throw new Failure(Reply.failed("sh could not stop or continue its JVM: " + e.getMessage()));
    }
  }

  private Reply call(Command.Type type) throws Failure, InterruptedException {
    return call(new Command(type, type == Command.Type.OPEN ? job : null, null, null, null));
  }

  private Reply call(Command command) throws Failure, InterruptedException {
    setParked(false);
    // This forgets the signal that ended its parking.
    parker.wasContinued();
    Duration before = waited;
    send(command);
    String late =
        "no result within " + Durations.clock(timeout) + "; if it is only slow, raise --timeout";
    Reply reply = next(timeout.minus(waited)).orElse(new Reply(new Outcome.TimedOut(late), null));
    paused |= parker.wasContinued();
    if (command.type() != Command.Type.LEAVE_PROCESS_GROUP) {
      phases.merge(
          CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.LOWER_CAMEL, command.type().name()),
          waited.minus(before).toMillis(),
          Long::sum);
    }
    return checked(reply);
  }

  private Optional<Reply> next(Duration wait) throws InterruptedException {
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
    waited = waited.plus(clock.awake());
    return line == null
        ? Optional.empty()
        : Optional.of(line.isPresent() ? parse(line.get()) : death());
  }

  private static Reply parse(String line) {
    try {
      return Json.MAPPER.readValue(line, Reply.class);
    } catch (JsonProcessingException e) {
      return Reply.failed("its reply was garbled by other output");
    }
  }

  private Reply death() throws InterruptedException {
    process.waitFor(EXIT_GRACE.toSeconds(), TimeUnit.SECONDS);
    kill();
    return failureCause().death(process.exitValue(), process.pid());
  }

  /** Adds the diagnosis to a reply that shows a problem, and throws it if it has no figures. */
  private Reply checked(Reply reply) throws Failure, InterruptedException {
    Reply explained =
        reply.succeeded()
            ? reply
            : failureCause().explain(reply).withLog("logs/" + log.saved().getFileName());
    if (explained.outcome() instanceof Outcome.Unmeasured problem) {
      boolean crashed = !process.isAlive() && failureCause().isCrash(process.exitValue());
      Thread.sleep(problem.fault() && !crashed ? SIGNAL_GRACE.toMillis() : 0);
      throw new Failure(explained);
    }
    return explained;
  }

  private FailureCause failureCause() {
    try (InputStream logged = Files.newInputStream(log.output())) {
      logged.skipNBytes(Math.max(jobsLogStart, Files.size(log.output()) - EVIDENCE_BYTES));
      return new FailureCause(
          requireNonNull(job), new String(logged.readNBytes(EVIDENCE_BYTES), UTF_8));
    } catch (IOException logLost) {
      return new FailureCause(requireNonNull(job), "");
    }
  }

  private void send(Command command) {
    try {
      commands.write(Json.line(command) + "\n");
      commands.flush();
    } catch (IOException alreadyDead) {
      // The worker has died. The end of its output follows, and is reported with the exit code.
    }
  }

  private void readOutput() {
    // A PrintStream swallows errors: a full disk may cost the log, but not the reply.
    try (BufferedReader output = process.inputReader(UTF_8);
        PrintStream logged =
            new PrintStream(new FileOutputStream(log.output().toFile(), true), false, UTF_8)) {
      for (String line = output.readLine(); line != null; line = output.readLine()) {
        logged.print(line + "\n");
        if (line.startsWith(Reply.PREFIX)) {
          replies.add(Optional.of(line.substring(Reply.PREFIX.length())));
        }
      }
    } catch (IOException closedByKill) {
      // Killing the worker closes the stream.
    } finally {
      replies.add(Optional.empty());
    }
  }
}

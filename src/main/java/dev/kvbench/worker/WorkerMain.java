package dev.kvbench.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Joiner;
import com.google.common.base.Throwables;
import dev.kvbench.jmh.InProcess;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Job;
import dev.kvbench.model.Json;
import dev.kvbench.model.Metric;
import dev.kvbench.model.Outcome;
import dev.kvbench.model.Reply;
import dev.kvbench.probe.Memory;
import dev.kvbench.probe.PageCache;
import dev.kvbench.probe.Profiler;
import dev.kvbench.recovery.Recovery;
import dev.kvbench.store.Providers;
import dev.kvbench.traffic.Driver;
import dev.kvbench.workload.BridgeCost;
import dev.kvbench.workload.IdlePass;
import dev.kvbench.workload.Subject;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.openjdk.jmh.runner.RunnerException;

/** Reads a job from each line of standard input, and prints a line with its outcome. */
public final class WorkerMain {
  private final BlockingQueue<String> jobs = new LinkedBlockingQueue<>();

  /** Unbuffered, so that a reply is one write, which the JVM's own logging cannot split. */
  private final OutputStream replies = new FileOutputStream(FileDescriptor.out);

  private volatile boolean busy;

  private WorkerMain() {}

  public static void main(String[] args) {
    // A library may format numbers into file names or generated code, in the locale's own digits.
    Locale.setDefault(Locale.ROOT);
    try {
      new WorkerMain().serve();
    } catch (Throwable e) {
      System.err.println(Throwables.getStackTraceAsString(e));
    } finally {
      // A store's threads would keep the JVM alive, and the runner waiting for its time-out.
      Runtime.getRuntime().halt(1);
    }
  }

  private void serve() throws IOException, InterruptedException {
    Thread listener = new Thread(this::listen, "kvbench-jobs");
    listener.setDaemon(true);
    listener.start();
    while (true) {
      Job job = Json.MAPPER.readValue(jobs.take(), Job.class);
      busy = true;
      Reply reply = attempt(job);
      busy = false;
      send(reply);
    }
  }

  /** Input closes when the runner is done with us or has died, so no worker outlives it. */
  private void listen() {
    try {
      new BufferedReader(new InputStreamReader(System.in, UTF_8)).lines().forEach(jobs::add);
      if (busy) {
        System.err.println("# kvbench ended this worker in the middle of a job. Its threads were:");
        Thread.getAllStackTraces()
            .forEach(
                (thread, frames) ->
                    System.err.println(thread + "\n\t" + Joiner.on("\n\t").join(frames)));
      }
    } finally {
      Runtime.getRuntime().halt(0);
    }
  }

  private void send(Reply reply) {
    try {
      replies.write(("\n" + Reply.PREFIX + Json.line(reply) + "\n").getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Reply attempt(Job job) {
    try {
      if (job.step() == Job.Step.FLOOR) {
        return IdlePass.measure(job);
      }
      Profiler.directTo(job.profile());
      Optional<String> obstacle = Platform.obstacleTo(Providers.find(job.cell().store()));
      return obstacle.isPresent()
          ? Reply.unsupported(obstacle.get())
          : withBridgeCost(job, perform(job));
    } catch (PageCache.StillCached e) {
      return Reply.unsupported(String.valueOf(e.getMessage()));
    } catch (Throwable e) {
      System.out.println(Throwables.getStackTraceAsString(e));
      return Reply.failed(Causes.describe(e));
    }
  }

  private Reply perform(Job job) throws IOException, InterruptedException, RunnerException {
    if (job.memoryCap() > 0) {
      enterCap(job);
    }
    if (job.cell().traffic() == null) {
      return InProcess.measure(job);
    }
    return switch (job.step()) {
      case PREPARE -> Driver.run(job);
      case WRITE_UNTIL_KILLED -> new Recovery(job).writeUntilKilled(this::send);
      case FLOOR -> throw new IllegalArgumentException("traffic has no floor");
      case MEASURE ->
          job.cell().recovers() ? new Recovery(job).reopen(Causes::describe) : Driver.run(job);
    };
  }

  private static Reply withBridgeCost(Job job, Reply reply) throws IOException {
    if (job.step() != Job.Step.MEASURE
        || job.cell().recovers()
        || !(reply.outcome() instanceof Outcome.Measured measured)) {
      return reply;
    }
    return BridgeCost.of(Subject.of(Providers.find(job.cell().store()), job.cell()), job)
        .map(nanos -> new Reply(measured.with(Metric.BRIDGE, nanos), reply.conditions()))
        .orElse(reply);
  }

  private static void enterCap(Job job) throws IOException {
    if (Memory.capOf(ProcessHandle.current().pid()) > job.memoryCap()) {
      throw new BadInputException(
          "its worker is not under the memory cap, so nothing was measured");
    }
    // A page counts against whoever read it first, so pages left by the load would be free.
    if (Files.exists(job.storeDir())) {
      PageCache.evict(job.storeDir());
    }
  }
}

package dev.kvbench.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import dev.kvbench.jmh.InProcess;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Job;
import dev.kvbench.model.Json;
import dev.kvbench.model.Outcome;
import dev.kvbench.model.Reply;
import dev.kvbench.probe.Memory;
import dev.kvbench.probe.PageCache;
import dev.kvbench.traffic.Driver;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.file.Files;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.openjdk.jmh.runner.RunnerException;

/** Reads a job from each line of standard input, and prints a line with its outcome. */
public final class WorkerMain {
  private WorkerMain() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    BlockingQueue<String> jobs = new LinkedBlockingQueue<>();
    Thread listener = new Thread(() -> listen(jobs), "kvbench-jobs");
    listener.setDaemon(true);
    listener.start();

    // Its own stream, so that the reply is UTF-8 in any locale.
    PrintStream replies = new PrintStream(System.out, true, UTF_8);
    while (true) {
      Reply reply = measure(Json.MAPPER.readValue(jobs.take(), Job.class));
      replies.print("\n" + Reply.PREFIX + Json.line(reply) + "\n");
    }
  }

  /** Input closes when the runner is done with us or has died, so no worker outlives it. */
  private static void listen(BlockingQueue<String> jobs) {
    try {
      new BufferedReader(new InputStreamReader(System.in, UTF_8)).lines().forEach(jobs::add);
    } finally {
      Runtime.getRuntime().halt(0);
    }
  }

  private static Reply measure(Job job) {
    try {
      if (job.memoryCap() > 0) {
        enterCap(job);
      }
      return job.cell().traffic() == null ? InProcess.measure(job) : Driver.run(job);
    } catch (PageCache.StillCached e) {
      return new Reply(new Outcome.Unsupported(String.valueOf(e.getMessage())), null);
    } catch (IOException | RunnerException | RuntimeException | LinkageError | OutOfMemoryError e) {
      System.out.println(Throwables.getStackTraceAsString(e));
      return Reply.failed(Causes.describe(e));
    }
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

package dev.kvbench.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import dev.kvbench.jmh.InProcess;
import dev.kvbench.model.Job;
import dev.kvbench.model.Json;
import dev.kvbench.model.Reply;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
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
      return InProcess.measure(job);
    } catch (RunnerException | RuntimeException | LinkageError e) {
      System.out.println(Throwables.getStackTraceAsString(e));
      return Reply.failed(Causes.describe(e));
    }
  }
}

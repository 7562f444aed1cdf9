package dev.kvbench.worker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Joiner;
import com.google.common.base.Throwables;
import dev.kvbench.engine.Engine;
import dev.kvbench.engine.bulk.IdlePass;
import dev.kvbench.engine.recovery.PowerCutEngine;
import dev.kvbench.engine.recovery.RecoveryEngine;
import dev.kvbench.engine.traffic.TrafficEngine;
import dev.kvbench.jmh.BulkEngine;
import dev.kvbench.model.BadInputException;
import dev.kvbench.probe.Libc;
import dev.kvbench.probe.Memory;
import dev.kvbench.probe.PageCache;
import dev.kvbench.protocol.Command;
import dev.kvbench.protocol.Job;
import dev.kvbench.protocol.Reply;
import dev.kvbench.store.Providers;
import dev.kvbench.text.Json;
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
import org.jspecify.annotations.Nullable;

/** Reads a command from each line of standard input, and prints a line with the reply. */
public final class WorkerMain {
  private final BlockingQueue<String> commands = new LinkedBlockingQueue<>();

  /** Unbuffered, so that a reply is one write, which the JVM's own logging cannot split. */
  private final OutputStream replies = new FileOutputStream(FileDescriptor.out);

  private volatile boolean busy;
  private @Nullable Job job;
  private @Nullable Engine engine;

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
    Thread listener = new Thread(this::listen, "kvbench-commands");
    listener.setDaemon(true);
    listener.start();
    while (true) {
      Command command = Json.MAPPER.readValue(commands.take(), Command.class);
      busy = true;
      Reply reply = attempt(command);
      busy = false;
      send(reply);
    }
  }

  /** Input closes when the runner is done with us or has died, so no worker outlives it. */
  private void listen() {
    try {
      new BufferedReader(new InputStreamReader(System.in, UTF_8)).lines().forEach(commands::add);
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

  private Reply attempt(Command command) {
    try {
      return command.type() == Command.Type.OPEN
          ? open(requireNonNull(command.job()))
          : perform(command, requireNonNull(engine, "no job is open"));
    } catch (PageCache.StillCached e) {
      return Reply.unsupported(String.valueOf(e.getMessage()));
    } catch (Throwable e) {
      System.out.println(Throwables.getStackTraceAsString(e));
      Optional<String> lack = Causes.lackOf(e);
      if (job != null && !job.otherBuild().isEmpty() && lack.isPresent()) {
        return Reply.unsupported(job.otherBuild() + " " + lack.get());
      }
      return Reply.failed(
          job != null && job.cell().holdsUsersData()
              ? Causes.describeWithoutData(e)
              : Causes.describe(e));
    }
  }

  private Reply open(Job next) throws IOException {
    job = next;
    if (next.floor()) {
      engine = new IdlePass(next);
      return Reply.DONE;
    }
    Optional<String> obstacle = Platform.obstacleTo(next.cell().storeSpec().allocator());
    if (obstacle.isEmpty()) {
      obstacle = Platform.obstacleTo(Providers.find(next.cell().store()));
    }
    if (obstacle.isPresent()) {
      return Reply.unsupported(obstacle.get());
    }
    if (next.memoryCap() > 0) {
      enterCap(next);
    }
    engine =
        next.cell()
            .workload()
            .match(
                pass -> BulkEngine.of(next),
                traffic -> new TrafficEngine(next, traffic),
                replay -> new TrafficEngine(next, replay),
                recovery ->
                    recovery.cutsPower()
                        ? new PowerCutEngine(next, recovery, Causes::describe)
                        : new RecoveryEngine(next, recovery, Causes::describe));
    return Reply.DONE;
  }

  private Reply perform(Command command, Engine open) throws IOException, InterruptedException {
    switch (command.type()) {
      case LOAD -> open.load();
      case VERIFY -> open.verify();
      case REWRITE -> ((BulkEngine) open).rewrite();
      case VERIFY_REWRITTEN -> ((BulkEngine) open).verifyRewritten();
      case PREPARE -> open.prepare();
      case WARM_UP -> open.warmUp();
      // If a group with a stopped process loses its terminal, the system hangs up on all of it.
      case LEAVE_PROCESS_GROUP -> Libc.CALLS.setpgid(0, 0);
      case TAKE_TURN -> {
        return open.takeTurn(requireNonNull(command.turn()));
      }
      case PROBE -> {
        return ((TrafficEngine) open).probe(requireNonNull(command.target()));
      }
      case MEASURE -> {
        return BridgeCost.addTo(open.measure(), requireNonNull(job));
      }
      case WRITE_UNTIL_KILLED -> {
        return ((RecoveryEngine) open).writeUntilKilled(this::send);
      }
      case MAKE_IMAGE -> {
        return ((PowerCutEngine) open).makeImage(requireNonNull(command.image()));
      }
      case REOPEN_IMAGE -> {
        return ((PowerCutEngine) open).reopenImage(requireNonNull(command.image()));
      }
      case CLOSE -> {
        engine = null;
        open.close();
      }
      case OPEN -> throw new IllegalArgumentException("a job is already open");
    }
    return Reply.DONE;
  }

  private static void enterCap(Job job) throws IOException {
    if (Memory.capOf(ProcessHandle.current().pid()) > job.memoryCap()) {
      throw new BadInputException(
          "its worker is not under the memory cap, so nothing was measured");
    }
    // A cached page is charged to the process that read it first, so the load's pages are evicted.
    if (Files.exists(job.storeDir())) {
      PageCache.evict(job.storeDir());
    }
  }
}

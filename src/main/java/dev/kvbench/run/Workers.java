package dev.kvbench.run;

import com.google.common.collect.ImmutableList;
import dev.kvbench.model.Cell;
import dev.kvbench.model.Environment;
import dev.kvbench.model.Job;
import dev.kvbench.model.Outcome;
import dev.kvbench.model.Reply;
import dev.kvbench.probe.Machine;
import dev.kvbench.probe.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Provides the worker for each job. At most one lives at a time, so none competes with another. */
final class Workers implements AutoCloseable {
  /** Without them, a sample is charged to the nearest safepoint, not to the code that ran. */
  private static final List<String> PROFILING =
      List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:+DebugNonSafepoints");

  private final WorkerProgram program;
  private final Plan plan;
  private final Caps caps;
  private final Environment environment;
  private final Path scratch;
  private final Path logs;
  private final Path hints;
  private final Path nativeStubs;
  private @Nullable Worker current;
  private Object currentKind = "";
  private boolean closed;
  private long pausedJobs;

  Workers(
      WorkerProgram program, Plan plan, Caps caps, Environment environment, Path scratch, Path logs)
      throws IOException {
    this.program = program;
    this.plan = plan;
    this.caps = caps;
    this.environment = environment;
    this.scratch = scratch;
    this.logs = logs;
    this.nativeStubs = Machine.placeForNativeCode(scratch);
    this.hints = Files.write(scratch.resolve("compiler-hints"), program.compilerHints());
  }

  /** With {@code killAfter}, the worker is killed so long after its first reply. */
  Reply run(Cell cell, Job job, Duration timeout, @Nullable Duration killAfter)
      throws InterruptedException {
    Worker worker;
    try {
      worker = workerFor(cell, job);
    } catch (IOException e) {
      return new Diagnosis(job, "")
          .explain(Reply.failed("its JVM could not be started: " + e.getMessage()));
    }
    Reply reply = worker.run(job, timeout);
    if (killAfter != null && reply.outcome() instanceof Outcome.Measured) {
      reply = worker.killAfter(job, killAfter).orElse(reply);
    }
    pausedJobs += worker.wasPaused() ? 1 : 0;
    if (!plan.sharesWorkers() || killAfter != null || !reply.sound()) {
      retire();
    }
    return reply;
  }

  /** How many jobs so far had a pause of the run in them. */
  long pausedJobs() {
    return pausedJobs;
  }

  /** May be called from another thread, to stop the run. */
  @Override
  public synchronized void close() {
    closed = true;
    retire();
    caps.close();
  }

  private synchronized Worker workerFor(Cell cell, Job job)
      throws IOException, InterruptedException {
    if (closed) {
      throw new InterruptedException("the run was stopped");
    }
    Object kind =
        List.of(cell.store(), plan.capOf(cell), plan.jvmFlagsOf(cell), job.profile().isEmpty());
    if (!kind.equals(currentKind)) {
      retire();
    }
    if (current == null) {
      Scratch temp = Scratch.in(scratch, "worker");
      current =
          new Worker(
              command(cell, job, temp.path()), temp, logs.resolve(logName(cell, job) + ".log"));
      currentKind = kind;
    }
    return current;
  }

  private synchronized void retire() {
    if (current != null) {
      current.close();
      current = null;
    }
  }

  private List<String> command(Cell cell, Job job, Path temp) {
    return ImmutableList.<String>builder()
        .addAll(caps.prefixFor(plan.capOf(cell)))
        .add(Worker.JAVA)
        .addAll(program.jvmFlags())
        .addAll(plan.storeOf(cell).jvmFlags())
        .addAll(job.profile().isEmpty() ? List.of() : PROFILING)
        .add("-XX:CompileCommandFile=" + hints)
        .add("-XX:ErrorFile=" + logs.toString().replace("%", "%%") + "/crash-%p.log")
        // A core dump would be as large as the data, and land in the user's folder.
        .add("-XX:-CreateCoredumpOnCrash")
        // Else a background thread that runs out of heap could leave its store hanging, or just
        // faster.
        .add("-XX:+ExitOnOutOfMemoryError")
        .addAll(
            JvmFlags.after(
                Stream.concat(flagsUnder(plan.capOf(cell)).stream(), environment.jvmArgs().stream())
                    .toList(),
                plan.jvmFlagsOf(cell)))
        // JMH's lock and each library's extracted natives go here, apart from other runs.
        .add("-Djava.io.tmpdir=" + temp)
        .add("-Djffi.extract.dir=" + nativeStubs)
        .add("-cp", program.classPath(), program.mainClass())
        .build();
  }

  /** The heap that a container of that size would give, and no change of collector with it. */
  private List<String> flagsUnder(long cap) {
    if (cap == 0) {
      return List.of();
    }
    String heap = "-XX:MaxRAM=" + cap;
    return environment.collectors().startsWith("G1")
        ? List.of(heap, "-XX:+UseG1GC")
        : List.of(heap);
  }

  private String logName(Cell cell, Job job) {
    if (job.step() == Job.Step.FLOOR) {
      return "floor";
    }
    return plan.sharesWorkers() ? FileNames.of(List.of(cell.store())) : FileNames.of(cell);
  }
}

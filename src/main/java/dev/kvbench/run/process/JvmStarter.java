package dev.kvbench.run.process;

import com.google.common.collect.ImmutableList;
import dev.kvbench.probe.FuseMounts;
import dev.kvbench.probe.Machine;
import dev.kvbench.probe.Scratch;
import dev.kvbench.result.Environment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts worker JVMs, each with a temporary folder of its own. */
public final class JvmStarter implements WorkerPool.Starter {
  /** Without them, the profiler charges a sample to the nearest safepoint. */
  private static final List<String> PROFILING =
      List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:+DebugNonSafepoints");

  private final WorkerProgram program;
  private final MemoryCaps caps;
  private final Environment environment;
  private final Path scratch;
  private final Path logs;
  private final Path hints;
  private final Path nativeStubs;
  private final ClassPaths classPaths;

  public JvmStarter(
      WorkerProgram program, MemoryCaps caps, Environment environment, Path scratch, Path logs)
      throws IOException {
    this.program = program;
    this.caps = caps;
    this.environment = environment;
    this.scratch = scratch;
    this.logs = logs;
    this.classPaths = new ClassPaths(scratch);
    this.nativeStubs = Machine.placeForNativeCode(scratch);
    this.hints = Files.write(scratch.resolve("compiler-hints"), program.compilerHints());
  }

  @Override
  public WorkerHandle start(WorkerSpec spec) throws IOException {
    Scratch temp = Scratch.in(scratch, "worker");
    Path saved = logs.resolve(spec.log() + ".log");
    WorkerLog log =
        spec.holdsUsersData()
            ? new WorkerLog(temp.path().resolve("output.log"), saved)
            : WorkerLog.whole(saved);
    List<String> command =
        ImmutableList.<String>builder()
            .addAll(caps.prefixFor(spec.memoryCap()))
            .addAll(spec.allocator().prefix())
            .add(WorkerProgram.JAVA)
            .addAll(program.jvmFlags())
            .addAll(spec.libraryFlags())
            .addAll(spec.profiling() ? PROFILING : List.of())
            .add("-XX:CompileCommandFile=" + hints)
            .add(log.crashFlag())
            // A core dump would be as large as the data, and land in the user's folder.
            .add("-XX:-CreateCoredumpOnCrash")
            // If a background thread ran out of heap unnoticed, its store could hang or look
            // faster.
            .add("-XX:+ExitOnOutOfMemoryError")
            .addAll(JvmFlags.after(inheritedUnder(spec.memoryCap()), spec.studyFlags()))
            // JMH's lock and each library's unpacked native code go here, apart from other runs.
            .add("-Djava.io.tmpdir=" + temp.path())
            .add("-Djffi.extract.dir=" + nativeStubs)
            .add("-D" + FuseMounts.CLASS_PATH + "=" + WorkerProgram.classPathWith(List.of()))
            .add("-cp", classPaths.of(spec.libraryJars(), spec.classPath()), program.mainClass())
            .build();
    return new WorkerProcess(command, temp, log);
  }

  /** Under a cap, the heap is that of a container of that size, and the collector stays. */
  private List<String> inheritedUnder(long cap) {
    List<String> flags = new ArrayList<>(environment.jvmArgs());
    if (cap > 0) {
      flags.addAll(
          0,
          environment.collectors().startsWith("G1")
              ? List.of("-XX:MaxRAM=" + cap, "-XX:+UseG1GC")
              : List.of("-XX:MaxRAM=" + cap));
    }
    return flags;
  }
}

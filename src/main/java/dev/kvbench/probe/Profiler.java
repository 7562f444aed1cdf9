package dev.kvbench.probe;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import one.profiler.AsyncProfiler;

/** Samples the stacks of all threads, native frames included, while a {@link Meter} runs. */
public final class Profiler {

  /** A timer on CPU time needs none of the rights that perf events do. */
  private static final String SAMPLING = ",event=itimer,interval=1ms";

  private final Path file;
  private boolean begun;

  Profiler(Path file) {
    this.file = file;
  }

  void start() {
    execute((begun ? "resume" : "start") + SAMPLING);
    begun = true;
  }

  void stop() {
    AsyncProfiler.getInstance().stop();
  }

  void save() {
    if (begun) {
      try {
        Files.writeString(file, execute("flamegraph"));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private static String execute(String command) {
    try {
      return AsyncProfiler.getInstance().execute(command);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

package dev.kvbench.probe;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import one.profiler.AsyncProfiler;

/** Samples the stacks of all threads, native frames included, while a {@link Meter} runs. */
public final class Profiler {
  /** Names the file for the flame graph. A property, since JMH stands between worker and meter. */
  private static final String FILE_PROPERTY = "kvbench.internal.profile";

  /** A timer on CPU time needs none of the rights that perf events do. */
  private static final String SAMPLING = ",event=itimer,interval=1ms";

  private final Path file;
  private boolean begun;

  private Profiler(Path file) {
    this.file = file;
  }

  /** Each meter made from now on profiles into this file; none, if its name is empty. */
  public static void directTo(String file) {
    System.setProperty(FILE_PROPERTY, file);
  }

  static Optional<Profiler> ifAskedFor() {
    String file = System.getProperty(FILE_PROPERTY, "");
    return file.isEmpty() ? Optional.empty() : Optional.of(new Profiler(Path.of(file)));
  }

  void start() {
    execute((begun ? "resume" : "start") + SAMPLING);
    begun = true;
  }

  void stop() {
    AsyncProfiler.getInstance().stop();
  }

  /** It replaces the graph of an earlier meter, which can only have been a rehearsal's. */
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

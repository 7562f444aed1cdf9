package dev.kvbench.run.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableList;
import dev.kvbench.probe.Libc;
import java.io.IOException;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Stops and continues one process. Java sends neither signal, so a shell does. */
final class Parker implements AutoCloseable {
  /** The process also continues if the runner dies, so that it can notice and exit. */
  private static final String SCRIPT =
      "trap '' HUP INT TERM PIPE; while read signal; do kill -s $signal $0; echo; done; kill -s CONT $0";

  /**
   * In a session of its own, the shell outlives a SIGKILL to the runner's process group. macOS has
   * no such command; its kernel continues the stopped processes of an orphaned group.
   */
  private static final List<String> OWN_SESSION =
      System.getProperty("os.name").equals("Linux") ? List.of("setsid") : List.of();

  private static final int P_PID = 1;
  private static final int WNOHANG = 1;
  private static final int WCONTINUED = Libc.LINUX ? 8 : 0x10;
  private static final int SIGINFO_INTS = 32;

  private final long pid;
  private @Nullable Process shell;
  private boolean parked;

  Parker(long pid) {
    this.pid = pid;
  }

  synchronized boolean wasUsed() {
    return shell != null;
  }

  /** Whether the process was stopped and continued since the last call, by anyone. */
  boolean wasContinued() {
    int[] info = new int[SIGINFO_INTS];
    return Libc.CALLS.waitid(P_PID, (int) pid, info, WCONTINUED | WNOHANG) == 0 && info[0] != 0;
  }

  synchronized void setParked(boolean wanted) throws IOException {
    if (parked == wanted) {
      return;
    }
    if (shell == null) {
      shell =
          new ProcessBuilder(
                  ImmutableList.<String>builder()
                      .addAll(OWN_SESSION)
                      .add("sh", "-c", SCRIPT, String.valueOf(pid))
                      .build())
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
    }
    shell.outputWriter(UTF_8).append(wanted ? "STOP\n" : "CONT\n").flush();
    shell.inputReader(UTF_8).readLine();
    parked = wanted;
  }

  @Override
  public synchronized void close() {
    if (shell != null) {
      IOUtils.closeQuietly(shell.getOutputStream());
      shell.onExit().join();
    }
    parked = false;
  }
}

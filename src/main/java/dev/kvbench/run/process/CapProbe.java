package dev.kvbench.run.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kvbench.probe.Memory;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Tries a cap on a small process and asks the kernel, as systemd ignores a limit it cannot set. */
final class CapProbe {
  private static final String READY = "kvbench-ready";
  private static final long TIMEOUT_SECONDS = 30;

  private CapProbe() {}

  /** Why a process started with this prefix is not held to so many bytes, if it is not. */
  static Optional<String> faultOf(List<String> prefix, long bytes) throws IOException {
    List<String> command = new ArrayList<>(prefix);
    command.addAll(List.of("sh", "-c", "echo " + READY + "; read until_closed"));
    Process probe;
    try {
      probe = new ProcessBuilder(command).redirectErrorStream(true).start();
    } catch (IOException e) {
      return Optional.of("it is not installed");
    }
    CompletableFuture.delayedExecutor(TIMEOUT_SECONDS, TimeUnit.SECONDS)
        .execute(probe::destroyForcibly);
    try (BufferedReader output = probe.inputReader(UTF_8)) {
      String complaint = "it gave no answer";
      for (String line = output.readLine(); line != null; line = output.readLine()) {
        if (line.equals(READY)) {
          return Memory.capOf(probe.pid()) <= bytes
              ? Optional.empty()
              : Optional.of("the kernel shows no such limit on what it starts");
        }
        complaint = line.strip();
      }
      return Optional.of(complaint);
    } finally {
      // A scope whose process is killed would be left behind as failed.
      probe.getOutputStream().close();
      probe.onExit().join();
    }
  }
}

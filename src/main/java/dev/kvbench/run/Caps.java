package dev.kvbench.run;

import static java.util.Objects.requireNonNull;

import dev.kvbench.model.BadInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The caps that a run's studies ask for, or why one cannot be had. */
final class Caps implements AutoCloseable {
  private final Map<Long, Cap> available = new HashMap<>();
  private final Map<Long, String> refusals = new HashMap<>();

  private Caps() {}

  /** Caps that no study needs are not tried. */
  static Caps of(Plan plan, @Nullable Path cgroup) throws IOException {
    List<Long> wanted =
        plan.supported().stream().map(plan::capOf).filter(bytes -> bytes > 0).distinct().toList();
    if (wanted.isEmpty() && cgroup != null) {
      throw new BadInputException(
          "--cgroup has nothing to cap; add --memory-limit, or leave it out");
    }
    Caps caps = new Caps();
    for (long bytes : wanted) {
      try {
        caps.available.put(bytes, Cap.of(bytes, cgroup));
      } catch (Cap.Unavailable e) {
        // What the user asked for is refused; what only a study asks for is unsupported.
        if (plan.request().overrides().memoryCap() > 0 || cgroup != null) {
          throw new BadInputException(String.valueOf(e.getMessage()));
        }
        caps.refusals.put(bytes, String.valueOf(e.getMessage()));
      }
    }
    return caps;
  }

  /** For each cap that cannot be had, the reason. */
  Map<Long, String> refusals() {
    return Map.copyOf(refusals);
  }

  List<Path> cgroups() {
    return available.values().stream()
        .flatMap(
            cap ->
                cap instanceof Cap.ChildCgroup own
                    ? Stream.of(own.path().toAbsolutePath())
                    : Stream.empty())
        .toList();
  }

  List<String> prefixFor(long bytes) {
    return bytes == 0 ? List.of() : requireNonNull(available.get(bytes)).prefix();
  }

  @Override
  public synchronized void close() {
    try {
      for (Cap cap : available.values()) {
        cap.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

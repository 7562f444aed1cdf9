package dev.kvbench.run.process;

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
public final class MemoryCaps implements AutoCloseable {
  private final Map<Long, MemoryCap> available = new HashMap<>();
  private final Map<Long, String> refusals = new HashMap<>();

  private MemoryCaps() {}

  /** Tries each cap. {@code byFlag} says whether the user asked for them, and not only a study. */
  public static MemoryCaps of(List<Long> wanted, boolean byFlag, @Nullable Path cgroup)
      throws IOException {
    if (wanted.isEmpty() && cgroup != null) {
      throw new BadInputException(
          "--cgroup has nothing to cap; add --memory-limit, or leave it out");
    }
    MemoryCaps caps = new MemoryCaps();
    for (long bytes : wanted) {
      try {
        caps.available.put(bytes, MemoryCap.of(bytes, cgroup));
      } catch (MemoryCap.Unavailable e) {
        // What the user asked for is refused; what only a study asks for is unsupported.
        if (byFlag || cgroup != null) {
          throw new BadInputException(String.valueOf(e.getMessage()));
        }
        caps.refusals.put(bytes, String.valueOf(e.getMessage()));
      }
    }
    return caps;
  }

  /** For each cap that cannot be had, the reason. */
  public Map<Long, String> refusals() {
    return Map.copyOf(refusals);
  }

  public List<Path> cgroups() {
    return available.values().stream()
        .flatMap(
            cap ->
                cap instanceof MemoryCap.ChildCgroup own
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
      for (MemoryCap cap : available.values()) {
        cap.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

package dev.kvbench.worker;

import com.google.common.base.Throwables;
import dev.kvbench.model.BadInputException;
import dev.kvbench.probe.Machine;
import dev.kvbench.probe.Memory;
import dev.kvbench.spec.Allocator;
import dev.kvbench.store.StoreProvider;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** Distinguishes a store that cannot run on this platform from one that is broken. */
final class Platform {
  private Platform() {}

  /** Loads the store's library, or says why this platform cannot. */
  static Optional<String> obstacleTo(StoreProvider provider) throws IOException {
    try {
      provider.load();
      return Optional.empty();
    } catch (RuntimeException | LinkageError e) {
      Throwable root = Throwables.getRootCause(e);
      if (root instanceof ClassNotFoundException || root instanceof IncompatibleClassChangeError) {
        // The jar is at fault, and would be on any platform.
        throw e;
      }
      System.out.println(Throwables.getStackTraceAsString(e));
      return Optional.of(provider.facts().label() + " does not load here: " + reason(e));
    }
  }

  /** A library that cannot be preloaded is only skipped, so the worker must look for it. */
  static Optional<String> obstacleTo(Allocator allocator) {
    return switch (allocator) {
      case INHERITED -> Optional.empty();
      case GLIBC, ARENAS ->
          Optional.of("the allocator " + allocator + " needs Linux with glibc")
              .filter(why -> !Memory.usesGlibc());
      case JEMALLOC ->
          Optional.of(
                  "jemalloc is not installed; install libjemalloc.so.2, as Debian's libjemalloc2 does")
              .filter(why -> !Memory.hasLoaded("libjemalloc"));
    };
  }

  private static String reason(Throwable failure) {
    if (failure instanceof BadInputException) {
      return Causes.describe(failure);
    }
    if (!Machine.mayExecuteIn(Path.of(System.getProperty("java.io.tmpdir")))) {
      return "its native library is unpacked in the scratch folder, which is mounted noexec; give --dir a folder that is not";
    }
    // Loaders go on to list every folder that they tried.
    String brief = Causes.describe(failure).replaceFirst("(\\. | in java\\.library\\.path).*", "");
    return "it has no native library that works on %s %s (%s); use another machine for it"
        .formatted(System.getProperty("os.name"), System.getProperty("os.arch"), brief);
  }
}

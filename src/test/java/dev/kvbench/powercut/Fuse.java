package dev.kvbench.powercut;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.base.Suppliers;
import dev.kvbench.probe.Scratch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;

/** Says whether this machine can mount the recording file system. */
public final class Fuse {
  private static final Supplier<Boolean> MOUNTS = Suppliers.memoize(Fuse::tryToMount);

  private Fuse() {}

  /** CI installs what it needs, so there only a lack of the device is an excuse. */
  public static boolean here() {
    return (System.getenv("CI") != null && Files.isWritable(Path.of("/dev/fuse"))) || MOUNTS.get();
  }

  public static void assume() {
    assumeTrue(here(), "needs FUSE");
  }

  private static boolean tryToMount() {
    try (Scratch store = Scratch.temporary();
        Scratch recording = Scratch.temporary()) {
      new Mount(store.path(), recording.path()).close();
      return true;
    } catch (Mount.Unavailable e) {
      return false;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

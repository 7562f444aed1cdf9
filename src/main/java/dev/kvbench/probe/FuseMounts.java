package dev.kvbench.probe;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.text.translate.OctalUnescaper;

/** The mounts of kvbench's own file system. */
public final class FuseMounts {
  /** What the system's list of mounts calls it. */
  public static final String SOURCE = "kvbench";

  /** The property with the runner's class path. A worker's own may have another version of JNR. */
  public static final String CLASS_PATH = "kvbench.fuse.classPath";

  private static final Path MOUNTS = Path.of("/proc/self/mounts");

  private FuseMounts() {}

  /** Unmounts what a killed worker left in one of our folders. */
  static void unmountUnder(Path folder) throws IOException {
    if (!Files.exists(MOUNTS)) {
      return;
    }
    for (String line :
        new String(Files.readAllBytes(MOUNTS), UTF_8)
            .lines()
            .filter(line -> line.startsWith(SOURCE + " "))
            .toList()) {
      String point = new OctalUnescaper().translate(Splitter.on(' ').splitToList(line).get(1));
      if (point.startsWith(folder.toRealPath() + "/")) {
        new ProcessBuilder("fusermount", "-uqz", point).start().onExit().join();
      }
    }
  }
}

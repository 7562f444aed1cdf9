package dev.kvbench.powercut;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.CharStreams;
import dev.kvbench.probe.Disk;
import dev.kvbench.probe.FuseMounts;
import dev.kvbench.probe.Libc;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A copy of a store's folder on the recording file system, for this process to write to. */
public final class Mount implements AutoCloseable {
  /** This machine cannot mount it. The message says what to install. */
  public static final class Unavailable extends IOException {
    private static final long serialVersionUID = 1L;

    Unavailable(String detail) {
      super(
          "power cuts need Linux with FUSE ("
              + detail
              + "); install libfuse2 and fuse3, and give a container /dev/fuse and the right to mount");
    }
  }

  /**
   * The shell unmounts however the file system ends. Its own session shields it from a kill of
   * ours.
   */
  private static final String SCRIPT =
      "command -v fusermount >/dev/null || { echo there is no fusermount; exit 1; }; \"$@\"; code=$?; fusermount -uqz \"$0\"; exit $code";

  private static final int PR_SET_PTRACER = 0x59616d61;

  private final Path point;
  private final Process process;
  private final BufferedReader output;
  private final CommitCounter counter;

  /** It records into {@code recording}, an empty folder in scratch, and mounts inside that. */
  public Mount(Path store, Path recording) throws IOException {
    if (!Libc.LINUX) {
      throw new Unavailable("this is " + System.getProperty("os.name"));
    }
    point = Files.createDirectory(recording.resolve("mount"));
    counter = new CommitCounter(recording);
    process =
        new ProcessBuilder(
                "setsid",
                "sh",
                "-c",
                SCRIPT,
                point.toString(),
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-Dsun.misc.unsafe.memory.access=allow",
                "--enable-native-access=ALL-UNNAMED",
                "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED",
                "-Djffi.extract.dir="
                    + System.getProperty("jffi.extract.dir", System.getProperty("java.io.tmpdir")),
                "-cp",
                System.getProperty(FuseMounts.CLASS_PATH, System.getProperty("java.class.path")),
                RecordingFileSystem.class.getName(),
                store.toString(),
                point.toString(),
                recording.toString(),
                String.valueOf(ProcessHandle.current().pid()))
            .redirectErrorStream(true)
            .start();
    // Where only a parent may see a process's system calls, this lets the child see ours.
    Libc.CALLS.prctl(PR_SET_PTRACER, process.pid(), 0, 0, 0);
    output = process.inputReader(UTF_8);
    List<String> said = new ArrayList<>();
    for (String line = output.readLine();
        !RecordingFileSystem.MOUNTED.equals(line);
        line = output.readLine()) {
      if (line == null) {
        said.forEach(System.out::println);
        throw new Unavailable(said.isEmpty() ? "the mount failed" : said.get(0));
      }
      said.add(line);
    }
  }

  public Path point() {
    return point;
  }

  /** Call it when a commit has returned. */
  public void acknowledge(long commits) throws IOException {
    // The kernel keeps the changed pages of a mapped file to itself, until someone closes the file.
    for (Path file : Disk.filesIn(point)) {
      try {
        Files.newByteChannel(file).close();
      } catch (NoSuchFileException deletedByTheStore) {
        // No image can have its pages.
      }
    }
    counter.acknowledge(commits);
  }

  /** Ends the recording, and unmounts. */
  @Override
  public void close() throws IOException {
    process.getOutputStream().close();
    String said = CharStreams.toString(output);
    System.out.print(said);
    if (process.onExit().join().exitValue() != 0) {
      throw new IOException(
          "the recording file system failed: " + said.lines().findFirst().orElse("it was killed"));
    }
  }
}

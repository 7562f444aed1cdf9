package dev.kvbench.run.process;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A way to hold a worker to an amount of memory, page cache included and swap forbidden. */
public sealed interface MemoryCap extends AutoCloseable {
  /** The words to put before a worker's command. */
  List<String> prefix();

  @Override
  default void close() throws IOException {}

  /** No cap can be had. The message names the cause and the remedy. */
  final class Unavailable extends Exception {
    private static final long serialVersionUID = 1L;

    Unavailable(String causeAndRemedy) {
      super(causeAndRemedy);
    }
  }

  /** A cap that has been seen to hold: in the user's cgroup if one is named, else by systemd. */
  static MemoryCap of(long bytes, @Nullable Path cgroup) throws Unavailable, IOException {
    MemoryCap cap = cgroup == null ? new SystemdScope(bytes) : ChildCgroup.in(cgroup, bytes);
    Optional<String> fault = CapProbe.faultOf(cap.prefix(), bytes);
    if (fault.isEmpty()) {
      return cap;
    }
    cap.close();
    throw new Unavailable(
        cgroup == null
            ? "systemd-run cannot cap memory here (%s); give --cgroup a cgroup that is delegated to you"
                .formatted(fault.get())
            : "--cgroup %s cannot cap memory (%s); start kvbench from within that delegated tree"
                .formatted(cgroup, fault.get()));
  }

  record SystemdScope(long bytes) implements MemoryCap {
    @Override
    public List<String> prefix() {
      return List.of(
          "systemd-run",
          "root".equals(System.getProperty("user.name")) ? "--system" : "--user",
          "--scope",
          "--quiet",
          "--collect",
          "--no-ask-password",
          "--property=MemoryMax=" + bytes,
          "--property=MemorySwapMax=0",
          "--");
    }
  }

  /** A cgroup of our own inside the user's, whose settings stay as they are. */
  record ChildCgroup(Path path) implements MemoryCap {
    private static final String PREFIX = "kvbench-";
    private static final String REMEDY =
        "name a cgroup that you may write to, with +memory in its cgroup.subtree_control";

    static ChildCgroup in(Path parent, long bytes) throws Unavailable, IOException {
      if (!Files.exists(parent.resolve("cgroup.procs"))) {
        throw new Unavailable("--cgroup " + parent + " is not a cgroup; " + REMEDY);
      }
      ChildCgroup child;
      try {
        child = new ChildCgroup(Files.createDirectory(parent.resolve(PREFIX + UUID.randomUUID())));
      } catch (IOException e) {
        throw new Unavailable("cannot make a cgroup in --cgroup " + parent + "; " + REMEDY);
      }
      if (!child.limitTo(bytes)) {
        child.close();
        throw new Unavailable("--cgroup " + parent + " has no memory controller; " + REMEDY);
      }
      return child;
    }

    /** Removes one that a killed run left. The kernel refuses if a process is still in it. */
    public static void removeIfOurs(Path cgroup) {
      if (String.valueOf(cgroup.getFileName()).startsWith(PREFIX) && Files.isDirectory(cgroup)) {
        cgroup.toFile().delete();
      }
    }

    /** Writes the files of whichever cgroup version this is, and says whether one was there. */
    boolean limitTo(long bytes) throws IOException {
      boolean limited = set("memory.max", bytes) || set("memory.limit_in_bytes", bytes);
      set("memory.swap.max", 0);
      set("memory.swappiness", 0);
      set("memory.memsw.limit_in_bytes", bytes);
      return limited;
    }

    @Override
    public List<String> prefix() {
      return List.of(
          "sh", "-c", "echo $$ > \"$0\" && exec \"$@\"", path.resolve("cgroup.procs").toString());
    }

    @Override
    public void close() throws IOException {
      Files.deleteIfExists(path);
    }

    private boolean set(String setting, long value) throws IOException {
      Path file = path.resolve(setting);
      if (!Files.exists(file)) {
        return false;
      }
      Files.writeString(file, String.valueOf(value));
      return true;
    }
  }
}

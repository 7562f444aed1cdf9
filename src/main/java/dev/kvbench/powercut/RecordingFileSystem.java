package dev.kvbench.powercut;

import com.google.common.base.Throwables;
import dev.kvbench.powercut.Event.Kind;
import dev.kvbench.probe.FuseMounts;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import jnr.ffi.Pointer;
import jnr.ffi.Struct;
import org.jspecify.annotations.Nullable;
import ru.serce.jnrfuse.ErrorCodes;
import ru.serce.jnrfuse.FuseFillDir;
import ru.serce.jnrfuse.FuseStubFS;
import ru.serce.jnrfuse.struct.FileStat;
import ru.serce.jnrfuse.struct.FuseFileInfo;
import ru.serce.jnrfuse.struct.Statvfs;
import ru.serce.jnrfuse.struct.Timespec;

/**
 * Passes the kernel's FUSE requests to a {@link Recorder}. It needs a JVM of its own: a thread that
 * waits for a mapped page keeps its JVM from pausing, and so would block the thread that answers.
 */
public final class RecordingFileSystem extends FuseStubFS {
  static final String MOUNTED = "kvbench-mounted";

  /**
   * One thread answers. With hard_remove, an open file that is deleted does not get another name.
   */
  private static final String[] OPTIONS = {
    "-s", "-o", "fsname=" + FuseMounts.SOURCE + ",hard_remove,kernel_cache,big_writes"
  };

  /**
   * In {@code struct fuse_operations} it follows 38 functions. The library has no setter for it.
   */
  private static final long FLAG_NULLPATH_OK_OFFSET = 38L * Long.BYTES;

  private static final long FREE_BLOCKS = 1L << 28;
  private static final int FALLOC_FL_KEEP_SIZE = 1;

  private final Recorder recorder;

  private interface Change {
    void make() throws IOException;
  }

  private interface Request {
    int answer() throws IOException;
  }

  private RecordingFileSystem(Recorder recorder) {
    this.recorder = recorder;
    // Without this flag, libfuse refuses every request for a file that was deleted while it is
    // open.
    Struct.getMemory(fuseOperations).putByte(FLAG_NULLPATH_OK_OFFSET, (byte) 1);
  }

  /**
   * Takes the loaded store, the mount point, the recording's folder and the writer's process id.
   */
  public static void main(String[] args) {
    try {
      SyncedRange.systemCallOf(Long.parseLong(args[3]));
      Recorder recorder =
          new Recorder(Path.of(args[2]), new CommitCounter(Path.of(args[2]))::commits);
      RecordingFileSystem system = new RecordingFileSystem(recorder);
      recorder.startFrom(Path.of(args[0]));
      new Thread(system::endWithInput).start();
      system.mount(Path.of(args[1]), true, false, OPTIONS);
    } catch (IOException | RuntimeException | LinkageError e) {
      System.out.println(Throwables.getRootCause(e));
    }
    Runtime.getRuntime().halt(1);
  }

  /** Input closes when the writer has finished or died. */
  private void endWithInput() {
    try {
      System.in.transferTo(OutputStream.nullOutputStream());
      change(
          () -> {
            recorder.close();
            Runtime.getRuntime().halt(0);
          });
    } catch (IOException e) {
      Runtime.getRuntime().halt(1);
    }
  }

  @Override
  public @Nullable Pointer init(Pointer connection) {
    System.out.println(MOUNTED);
    return null;
  }

  @Override
  public int getattr(String path, FileStat stat) {
    return answer(
        () ->
            recorder.volume().names().containsKey(path)
                ? describe(recorder.fileOf(path), stat)
                : -ErrorCodes.ENOENT());
  }

  @Override
  public int fgetattr(String path, FileStat stat, FuseFileInfo info) {
    return answer(() -> describe(fileOf(info), stat));
  }

  @Override
  public int statfs(String path, Statvfs space) {
    space.f_bsize.set(Event.BLOCK);
    space.f_frsize.set(Event.BLOCK);
    space.f_blocks.set(FREE_BLOCKS);
    space.f_bfree.set(FREE_BLOCKS);
    space.f_bavail.set(FREE_BLOCKS);
    space.f_namemax.set(255);
    return 0;
  }

  @Override
  public int readdir(
      String path, Pointer list, FuseFillDir filler, long offset, FuseFileInfo info) {
    return change(
        () ->
            recorder.volume().namesUnder(path).keySet().stream()
                .filter(name -> Volume.folderOf(name).equals(path))
                .forEach(
                    name ->
                        filler.apply(
                            list, name.substring(name.lastIndexOf('/') + 1) + '\0', null, 0)));
  }

  @Override
  public int open(String path, FuseFileInfo info) {
    return change(() -> info.fh.set(recorder.fileOf(path)));
  }

  @Override
  public int create(String path, long mode, FuseFileInfo info) {
    return change(() -> info.fh.set(recorder.create(Kind.CREATE, path)));
  }

  @Override
  public int mkdir(String path, long mode) {
    return change(() -> recorder.create(Kind.MAKE_FOLDER, path));
  }

  @Override
  public int rename(String path, String target) {
    return answer(
        () ->
            recorder.volume().namesUnder(target).isEmpty()
                ? change(() -> recorder.rename(path, target))
                : -ErrorCodes.ENOTEMPTY());
  }

  @Override
  public int unlink(String path) {
    return change(() -> recorder.delete(path));
  }

  @Override
  public int rmdir(String path) {
    return answer(
        () ->
            recorder.volume().namesUnder(path).isEmpty() ? unlink(path) : -ErrorCodes.ENOTEMPTY());
  }

  @Override
  public int read(String path, Pointer into, long size, long offset, FuseFileInfo info) {
    return answer(
        () -> {
          byte[] bytes = recorder.read(fileOf(info), offset, (int) size);
          into.put(0, bytes, 0, bytes.length);
          return bytes.length;
        });
  }

  @Override
  public int write(String path, Pointer from, long size, long offset, FuseFileInfo info) {
    return answer(
        () -> {
          byte[] bytes = new byte[(int) size];
          from.get(0, bytes, 0, bytes.length);
          recorder.write(fileOf(info), offset, bytes);
          return bytes.length;
        });
  }

  @Override
  public int truncate(String path, long size) {
    return change(() -> recorder.resize(recorder.fileOf(path), size));
  }

  @Override
  public int ftruncate(String path, long size, FuseFileInfo info) {
    return change(() -> recorder.resize(fileOf(info), size));
  }

  @Override
  public int fallocate(String path, int mode, long offset, long length, FuseFileInfo info) {
    return mode > FALLOC_FL_KEEP_SIZE
        ? -ErrorCodes.EOPNOTSUPP()
        : change(
            () -> {
              if (mode == 0 && offset + length > recorder.volume().contentOf(fileOf(info)).length) {
                recorder.resize(fileOf(info), offset + length);
              }
            });
  }

  @Override
  public int fsync(String path, int dataOnly, FuseFileInfo info) {
    return change(
        () -> {
          SyncedRange range = SyncedRange.askedBy(getContext().pid.get());
          recorder.sync(fileOf(info), range.offset(), range.length());
        });
  }

  @Override
  public int fsyncdir(String path, FuseFileInfo info) {
    return change(() -> recorder.syncFolder(path));
  }

  // Modes, owners and times are accepted and not kept.

  @Override
  public int chmod(String path, long mode) {
    return 0;
  }

  @Override
  public int chown(String path, long user, long group) {
    return 0;
  }

  @Override
  public int utimens(String path, Timespec[] times) {
    return 0;
  }

  private static int fileOf(FuseFileInfo info) {
    return info.fh.intValue();
  }

  private int describe(int file, FileStat stat) {
    Volume.Content content = recorder.volume().contentOf(file);
    stat.st_mode.set(
        recorder.volume().isFolder(file) ? FileStat.S_IFDIR | 0700 : FileStat.S_IFREG | 0600);
    stat.st_nlink.set(1);
    stat.st_uid.set(getContext().uid.get());
    stat.st_gid.set(getContext().gid.get());
    stat.st_size.set(content.length);
    stat.st_blocks.set(content.blocks.size() * (Event.BLOCK / 512L));
    return 0;
  }

  private int change(Change change) {
    return answer(
        () -> {
          change.make();
          return 0;
        });
  }

  /**
   * JNR would report an exception as success, so one ends the process and fails the measurement.
   */
  private synchronized int answer(Request request) {
    try {
      return request.answer();
    } catch (Throwable e) {
      System.out.println(Throwables.getStackTraceAsString(e));
      Runtime.getRuntime().halt(1);
      throw new AssertionError(e);
    }
  }
}

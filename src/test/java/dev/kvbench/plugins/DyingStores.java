package dev.kvbench.plugins;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import dev.kvbench.store.StoreConfig;
import dev.kvbench.stores.mvstore.MvStoreProvider;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** Real stores whose first lookup does to its worker what native code can. */
public final class DyingStores {
  private DyingStores() {}

  private abstract static class Dying extends Wrapper {
    Dying(String id) {
      super(id, new MvStoreProvider());
    }

    abstract void die(Path directory) throws Exception;

    @Override
    Store wrap(Store store, Path directory, StoreConfig config) {
      return changing(
          Store.class,
          store,
          "reader",
          reader -> {
            die(directory);
            return reader.call();
          });
    }
  }

  /** It takes its files with it, which the cells after it must not feel. */
  public static final class Halts extends Dying {
    public Halts() {
      super("halts");
    }

    @Override
    void die(Path directory) throws IOException {
      MoreFiles.deleteDirectoryContents(directory, RecursiveDeleteOption.ALLOW_INSECURE);
      Runtime.getRuntime().halt(42);
    }
  }

  public static final class Segfaults extends Dying {
    public Segfaults() {
      super("segfaults");
    }

    @Override
    void die(Path directory) {
      new UnsafeBuffer(8L, Long.BYTES).putLong(0, 1);
    }
  }

  /** It crashes with the bytes of a key in its registers. */
  public static final class CrashesOnAKey extends AtAKey {
    public CrashesOnAKey() {
      super("crashes-on-a-key");
    }

    @Override
    void die(DirectBuffer key) {
      new UnsafeBuffer(key.getLong(0), Long.BYTES).putLong(0, key.getLong(0));
    }
  }

  public static final class QuotesAKey extends AtAKey {
    public QuotesAKey() {
      super("quotes-a-key");
    }

    @Override
    void die(DirectBuffer key) {
      String text = key.getStringWithoutLengthUtf8(0, key.capacity());
      System.err.println("WARN cannot find " + text);
      throw new IllegalArgumentException("bad key " + text);
    }
  }

  private abstract static class AtAKey extends Wrapper {
    AtAKey(String id) {
      super(id, new MvStoreProvider());
    }

    abstract void die(DirectBuffer key);

    @Override
    Store wrap(Store store, Path directory, StoreConfig config) {
      AtomicReference<Object> key = new AtomicReference<>();
      return changing(
          Store.class,
          store,
          "reader",
          reader ->
              changing(
                  Reader.class,
                  changing(
                      Reader.class,
                      reader.call(),
                      "key",
                      buffer -> {
                        key.set(buffer.call());
                        return key.get();
                      }),
                  "get",
                  get -> {
                    die((DirectBuffer) key.get());
                    return get.call();
                  }));
    }
  }

  public static final class Hangs extends Dying {
    public static final String MARK = "about to hang";

    public Hangs() {
      super("hangs");
    }

    @Override
    void die(Path directory) throws InterruptedException {
      System.out.println(MARK);
      new CountDownLatch(1).await();
    }
  }

  /** In a thread of its own, where no caller would see the error. */
  public static final class EatsTheHeap extends Dying {
    public EatsTheHeap() {
      super("eats-the-heap");
    }

    @Override
    void die(Path directory) throws InterruptedException {
      Thread eater =
          new Thread(
              () -> System.out.println(Stream.generate(() -> new byte[1 << 20]).toList().size()));
      eater.start();
      eater.join();
    }
  }

  public static final class LeaksFiles extends Dying {
    public LeaksFiles() {
      super("leaks-files");
    }

    @Override
    void die(Path directory) throws IOException {
      List<FileChannel> open = new ArrayList<>();
      while (open.add(FileChannel.open(directory))) {}
    }
  }

  public static final class OverflowsItsStack extends Dying {
    public OverflowsItsStack() {
      super("overflows-its-stack");
    }

    @Override
    void die(Path directory) {
      throw new StackOverflowError();
    }
  }

  /** Only on a file system with little room, so that a slip cannot fill a real disk. */
  public static final class FillsTheDisk extends Dying {
    public FillsTheDisk() {
      super("fills-the-disk");
    }

    @Override
    void die(Path directory) throws IOException {
      try (OutputStream filler = Files.newOutputStream(directory.resolve("filler"))) {
        while (Files.getFileStore(directory).getTotalSpace() < 1 << 30) {
          filler.write(new byte[4096]);
        }
      }
    }
  }

  public static final class HasNoBuildHere extends Dying {
    public HasNoBuildHere() {
      super("has-no-build-here");
    }

    @Override
    public void load() {
      System.loadLibrary("kvbench-absent");
    }

    @Override
    void die(Path directory) {
      throw new AssertionError("it was used though it did not load");
    }
  }
}

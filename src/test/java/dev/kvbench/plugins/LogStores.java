package dev.kvbench.plugins;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.kvbench.model.Capability;
import dev.kvbench.model.Durability;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.store.HeapSlot;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import dev.kvbench.store.StoreConfig;
import dev.kvbench.store.StoreProvider;
import dev.kvbench.store.Writer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;

/**
 * A map with a log, whose header holds the length that counts. Its deferred work is to write a new
 * log and rename it. Each subclass has one fault.
 */
public final class LogStores {
  private static final int HEADER = 4096;

  private LogStores() {}

  public static class Sound implements StoreProvider {
    String id() {
      return "sound-log";
    }

    void append(FileChannel log, ByteBuffer entries, long end) throws IOException {
      write(log, entries, end);
      log.force(false);
      writeHeader(log, end + entries.limit());
      log.force(false);
    }

    void replace(FileChannel next, Path from, Path to) throws IOException {
      next.force(false);
      Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
      syncFolderOf(to);
    }

    void syncFolderOf(Path file) throws IOException {
      try (FileChannel folder = FileChannel.open(file.getParent())) {
        folder.force(true);
      }
    }

    @Override
    public StoreFacts facts() {
      return StoreFacts.of(id(), id())
          .library("test:log", "1")
          .capabilities(Capability.ATOMIC_BATCHES)
          .durability(Durability.COMMIT, "a synced log")
          .build();
    }

    @Override
    public long bestBatchSize(StoreConfig config) {
      return 1_000;
    }

    @Override
    public Store open(Path directory, StoreConfig config) throws IOException {
      return new Log(this, directory.resolve("log"));
    }
  }

  public static final class SyncsFirst extends Sound {
    @Override
    String id() {
      return "syncs-before-it-writes";
    }

    @Override
    void append(FileChannel log, ByteBuffer entries, long end) throws IOException {
      log.force(false);
      write(log, entries, end);
      writeHeader(log, end + entries.limit());
    }
  }

  public static final class HeaderFirst extends Sound {
    @Override
    String id() {
      return "writes-its-header-first";
    }

    @Override
    void append(FileChannel log, ByteBuffer entries, long end) throws IOException {
      writeHeader(log, end + entries.limit());
      write(log, entries, end);
      log.force(false);
    }
  }

  public static final class RenamesUnsynced extends Sound {
    @Override
    String id() {
      return "renames-an-unsynced-file";
    }

    @Override
    void replace(FileChannel next, Path from, Path to) throws IOException {
      Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
      syncFolderOf(to);
    }
  }

  /** Its first image does not open, and its JVM then dies during the second, which is sound. */
  public static final class DiesLater extends Sound {
    @Override
    String id() {
      return "dies-later";
    }

    @Override
    public Store recover(Path directory, StoreConfig config) throws IOException {
      if (directory.getParent().resolveSibling("refused").toFile().createNewFile()) {
        throw new IOException("damaged");
      }
      return new AbortsOnce().recover(directory, config);
    }
  }

  /** This one is safe on ext4 and XFS. */
  public static final class SyncsNoFolder extends Sound {
    @Override
    String id() {
      return "syncs-no-folder";
    }

    @Override
    void syncFolderOf(Path file) {}
  }

  /** Its first image brings its JVM down, as a native library may. Its other images are sound. */
  public static final class AbortsOnce extends Sound {
    @Override
    String id() {
      return "aborts-once";
    }

    @Override
    public Store recover(Path directory, StoreConfig config) throws IOException {
      if (directory.getParent().resolveSibling("aborted").toFile().createNewFile()) {
        Runtime.getRuntime().halt(134);
      }
      return open(directory, config);
    }
  }

  private static void write(FileChannel log, ByteBuffer bytes, long at) throws IOException {
    log.write(bytes.rewind(), at);
  }

  private static void writeHeader(FileChannel log, long end) throws IOException {
    write(log, ByteBuffer.allocate(Long.BYTES).putLong(end), 0);
  }

  private static ByteBuffer encode(Map<ByteBuffer, byte[]> entries) {
    ByteBuffer bytes =
        ByteBuffer.allocate(
            entries.entrySet().stream()
                .mapToInt(entry -> 8 + entry.getKey().limit() + entry.getValue().length)
                .sum());
    entries.forEach(
        (key, value) ->
            bytes.putInt(key.limit()).put(key.duplicate()).putInt(value.length).put(value));
    return bytes;
  }

  private static final class Log implements Store {
    private final Map<ByteBuffer, byte[]> map = new ConcurrentHashMap<>();
    private final Sound steps;
    private final Path file;
    private FileChannel log;
    private long end = HEADER;

    Log(Sound steps, Path file) throws IOException {
      this.steps = steps;
      this.file = file;
      if (Files.exists(file) && Files.size(file) > 0) {
        ByteBuffer old = ByteBuffer.wrap(Files.readAllBytes(file));
        end = old.getLong();
        for (old.position(Math.min(HEADER, old.limit())); end > HEADER && old.position() < end; ) {
          byte[] key = new byte[Math.min(old.getInt(), old.remaining())];
          byte[] value = new byte[Math.min(old.get(key).getInt(), old.remaining())];
          old.get(value);
          map.put(ByteBuffer.wrap(key), value);
        }
      }
      log = FileChannel.open(file, CREATE, READ, WRITE);
    }

    @Override
    public Reader reader() {
      HeapSlot key = new HeapSlot();
      HeapSlot value = new HeapSlot();
      return new Reader() {
        @Override
        public MutableDirectBuffer key(int length) {
          return key.reuse(length);
        }

        @Override
        public DirectBuffer get() {
          byte[] found = map.get(ByteBuffer.wrap(key.array()));
          return found == null ? null : value.show(found);
        }
      };
    }

    @Override
    public Writer writer() {
      HeapSlot key = new HeapSlot();
      HeapSlot value = new HeapSlot();
      Map<ByteBuffer, byte[]> batch = new LinkedHashMap<>();
      return new Writer() {
        @Override
        public MutableDirectBuffer key(int length) {
          return key.fresh(length);
        }

        @Override
        public MutableDirectBuffer value(int length) {
          return value.fresh(length);
        }

        @Override
        public void put() {
          batch.put(ByteBuffer.wrap(key.array()), value.array());
        }

        @Override
        public void delete() {
          throw new UnsupportedOperationException();
        }

        @Override
        public void commit() {
          if (batch.isEmpty()) {
            return;
          }
          ByteBuffer entries = encode(batch);
          try {
            steps.append(log, entries, end);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
          end += entries.limit();
          map.putAll(batch);
          batch.clear();
        }
      };
    }

    @Override
    public void settle() {
      Path next = file.resolveSibling("next");
      ByteBuffer entries = encode(map);
      try {
        log.close();
        log = FileChannel.open(next, CREATE, TRUNCATE_EXISTING, READ, WRITE);
        end = (long) HEADER + entries.limit();
        write(log, entries, HEADER);
        writeHeader(log, end);
        steps.replace(log, next, file);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public void close() {
      try {
        log.close();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}

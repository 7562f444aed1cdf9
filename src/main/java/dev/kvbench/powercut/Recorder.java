package dev.kvbench.powercut;

import static dev.kvbench.powercut.Event.BLOCK;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.kvbench.powercut.Event.Kind;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/**
 * Keeps files, and saves each change to them as an event. It is called from one thread at a time.
 */
final class Recorder implements AutoCloseable {
  static final String EVENTS = "events";
  static final String BLOCKS = "blocks";

  private static final int PIECE_BYTES = 1 << 20;

  private final Volume volume = new Volume();
  private final LongSupplier commits;
  private final DataOutputStream events;
  private final FileChannel blocks;
  private long storedBytes;
  private int lastFile;

  /** {@code commits} gives the count of those that have been acknowledged. */
  Recorder(Path folder, LongSupplier commits) throws IOException {
    this.commits = commits;
    this.events =
        new DataOutputStream(
            new BufferedOutputStream(Files.newOutputStream(folder.resolve(EVENTS), CREATE_NEW)));
    this.blocks = FileChannel.open(folder.resolve(BLOCKS), CREATE_NEW, READ, WRITE);
  }

  /** Takes the files of an ordinary folder as what the disk holds at first. */
  void startFrom(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      for (Path path : all.skip(1).sorted().toList()) {
        String name = Volume.ROOT + folder.relativize(path);
        if (Files.isDirectory(path)) {
          create(Kind.MAKE_FOLDER, name);
        } else {
          copy(path, create(Kind.CREATE, name));
        }
      }
    }
    add(Kind.START, 0, 0, 0, "", "");
  }

  Volume volume() {
    return volume;
  }

  int fileOf(String name) {
    return requireNonNull(volume.names().get(name), name);
  }

  /** Returns the number of the new file or folder. */
  int create(Kind kind, String name) throws IOException {
    add(kind, ++lastFile, 0, 0, name, "");
    return lastFile;
  }

  void rename(String name, String target) throws IOException {
    add(Kind.RENAME, fileOf(name), 0, 0, name, target);
  }

  void delete(String name) throws IOException {
    add(Kind.DELETE, fileOf(name), 0, 0, name, "");
  }

  void resize(int file, long length) throws IOException {
    add(Kind.RESIZE, file, 0, length, "", "");
  }

  void sync(int file, long offset, long length) throws IOException {
    add(Kind.SYNC, file, offset, length, "", "");
  }

  void syncFolder(String name) throws IOException {
    add(Kind.SYNC_FOLDER, 0, 0, 0, name, "");
  }

  /** It gives fewer bytes at the end of the file. */
  byte[] read(int file, long offset, int length) throws IOException {
    Volume.Content content = volume.contentOf(file);
    byte[] bytes = new byte[(int) Math.max(0, Math.min(length, content.length - offset))];
    long end = offset + bytes.length;
    for (Event block : content.blocks.subMap(offset - offset % BLOCK, end).values()) {
      long from = Math.max(offset, block.offset());
      long to = Math.min(end, block.offset() + block.length());
      if (from < to) {
        blocks.read(
            ByteBuffer.wrap(bytes, (int) (from - offset), (int) (to - from)),
            block.stored() + from - block.offset());
      }
    }
    return bytes;
  }

  /** Saves each block that it changes whole, so that any version of a block can stand alone. */
  void write(int file, long offset, byte[] bytes) throws IOException {
    long start = offset - offset % BLOCK;
    int end = (int) (offset - start) + bytes.length;
    byte[] before = read(file, start, end + Math.floorMod(-end, BLOCK));
    byte[] after = Arrays.copyOf(before, Math.max(before.length, end));
    System.arraycopy(bytes, 0, after, (int) (offset - start), bytes.length);
    for (int from = 0; from < end; from += BLOCK) {
      int to = Math.min(from + BLOCK, after.length);
      // The kernel writes back more pages than were changed.
      if (to > before.length || !Arrays.equals(before, from, to, after, from, to)) {
        add(Kind.WRITE, file, start + from, to - from, "", "");
        for (ByteBuffer block = ByteBuffer.wrap(after, from, to - from); block.hasRemaining(); ) {
          storedBytes += blocks.write(block);
        }
      }
    }
  }

  @Override
  public void close() throws IOException {
    try (events;
        blocks) {
      add(Kind.END, 0, 0, 0, "", "");
    }
  }

  private void copy(Path path, int file) throws IOException {
    long size = Files.size(path);
    resize(file, size);
    byte[] zeros = new byte[PIECE_BYTES];
    byte[] piece = new byte[PIECE_BYTES];
    try (InputStream in = Files.newInputStream(path)) {
      for (long offset = 0; offset < size; offset += PIECE_BYTES) {
        int length = in.readNBytes(piece, 0, PIECE_BYTES);
        if (!Arrays.equals(piece, 0, length, zeros, 0, length)) {
          write(file, offset, Arrays.copyOf(piece, length));
        }
      }
    }
  }

  private void add(Kind kind, int file, long offset, long length, String name, String target)
      throws IOException {
    Event event =
        new Event(kind, commits.getAsLong(), file, offset, length, storedBytes, name, target);
    event.writeTo(events);
    volume.apply(event);
  }
}

package dev.kvbench.powercut;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** The names and files that some events amount to. A name starts with a slash. */
final class Volume {
  static final String ROOT = "/";

  /** Its blocks are the last writes to them, by offset. A block without one holds zeros. */
  static final class Content {
    final NavigableMap<Long, Event> blocks = new TreeMap<>();
    long length;
  }

  private final NavigableMap<String, Integer> names = new TreeMap<>(Map.of(ROOT, 0));
  private final Set<Integer> folders = new HashSet<>(Set.of(0));
  private final Map<Integer, Content> contents = new HashMap<>();

  static String folderOf(String name) {
    return name.substring(0, Math.max(1, name.lastIndexOf('/')));
  }

  void apply(Event event) {
    switch (event.kind()) {
      case CREATE -> names.put(event.name(), event.file());
      case MAKE_FOLDER -> {
        names.put(event.name(), event.file());
        folders.add(event.file());
      }
      case RENAME -> rename(event);
      case DELETE -> names.remove(event.name());
      case RESIZE -> resize(contentOf(event.file()), event.length());
      case WRITE -> {
        Content content = contentOf(event.file());
        content.blocks.put(event.offset(), event);
        content.length = Math.max(content.length, event.offset() + event.length());
      }
      case SYNC, SYNC_FOLDER, START, END -> {}
    }
  }

  /** The number of the file or folder of each name. */
  Map<String, Integer> names() {
    return names;
  }

  /** Those at any depth in a folder. */
  SortedMap<String, Integer> namesUnder(String folder) {
    String prefix = folder.equals(ROOT) ? ROOT : folder + "/";
    return names.subMap(prefix, false, prefix + Character.MAX_VALUE, false);
  }

  boolean isFolder(int file) {
    return folders.contains(file);
  }

  Content contentOf(int file) {
    return contents.computeIfAbsent(file, unseen -> new Content());
  }

  /** Makes its files in an ordinary folder. {@code stored} has the bytes of the writes. */
  void writeTo(Path folder, FileChannel stored) throws IOException {
    for (Map.Entry<String, Integer> entry : names.entrySet()) {
      Path path = folder.resolve(entry.getKey().substring(1));
      if (isFolder(entry.getValue())) {
        Files.createDirectories(path);
        continue;
      }
      Files.createDirectories(requireNonNull(path.getParent()));
      try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
        Content content = contentOf(entry.getValue());
        file.setLength(content.length);
        for (Event block : content.blocks.values()) {
          stored.transferTo(
              block.stored(), block.length(), file.getChannel().position(block.offset()));
        }
      }
    }
  }

  private void rename(Event event) {
    SortedMap<String, Integer> inside = namesUnder(event.name());
    Map<String, Integer> moved = Map.copyOf(inside);
    inside.clear();
    moved.forEach(
        (name, file) -> names.put(event.target() + name.substring(event.name().length()), file));
    names.remove(event.name());
    names.put(event.target(), event.file());
  }

  private static void resize(Content content, long length) {
    content.length = length;
    content.blocks.tailMap(length).clear();
    content.blocks.computeIfPresent(
        length - length % Event.BLOCK,
        (offset, last) -> last.withLength(Math.min(last.length(), length - offset)));
  }
}

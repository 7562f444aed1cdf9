package dev.kvbench.powercut;

import com.google.common.collect.Maps;
import dev.kvbench.powercut.Event.Kind;
import dev.kvbench.powercut.Image.Survivors;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The events of one writer, and the rules for which of them a power cut may undo. A write is safe
 * once its block is synced. Two further rules are those of ext4 and XFS, which POSIX lacks. Any
 * sync makes all earlier names safe. A block that is new on disk arrives only after what was
 * written to its file before it.
 */
public final class Recording {
  private static final int NEVER = Integer.MAX_VALUE;

  private record Block(int file, long offset) {}

  private final Path folder;
  private final List<Event> events = new ArrayList<>();

  /**
   * For a write, the first sync of its block; for the change of a name, the first of its folder.
   */
  private final int[] syncedBy;

  /** Reads what a {@link Mount} recorded into this folder. */
  public Recording(Path folder) throws IOException {
    this.folder = folder;
    try (DataInputStream in =
        new DataInputStream(
            new BufferedInputStream(Files.newInputStream(folder.resolve(Recorder.EVENTS))))) {
      do {
        events.add(Event.readFrom(in));
      } while (events.get(events.size() - 1).kind() != Kind.END);
    }
    syncedBy = new int[events.size()];
    findSyncs();
  }

  List<Event> events() {
    return events;
  }

  /**
   * The image of a cut before the event of this number. One seed makes the same choices under both
   * rules.
   */
  Image imageAt(int cut, long commits, Survivors survivors, boolean posix, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    int journalEnd = cut;
    while (survivors == Survivors.NONE && !events.get(journalEnd - 1).kind().syncs()) {
      journalEnd--;
    }
    boolean losesAllNames = random.nextBoolean();
    BitSet kept = new BitSet();
    for (int at = 0; at < journalEnd; at++) {
      Kind kind = events.get(at).kind();
      boolean synced = syncedBy[at] < cut;
      if (kind == Kind.WRITE) {
        kept.set(at, synced);
      } else if (kind.changesAName() && !synced && posix && survivors == Survivors.NONE) {
        kept.set(at, !losesAllNames && random.nextBoolean());
      } else {
        kept.set(at, kind.changesAName() || kind == Kind.RESIZE);
      }
    }
    boolean someBehind =
        survivors != Survivors.NONE && addUnsynced(kept, cut, survivors, posix, random);
    return new Image(
        cut,
        commits,
        survivors,
        posix,
        kept,
        someBehind && new SplittableRandom(~seed).nextBoolean());
  }

  /** Adds writes to those that were synced, and says whether it left any out. */
  private boolean addUnsynced(
      BitSet kept, int cut, Survivors survivors, boolean posix, SplittableRandom random) {
    Volume synced = volumeOf(kept);
    Set<Integer> named = Set.copyOf(synced.names().values());
    Map<Block, List<Integer>> unsynced =
        IntStream.range(0, cut)
            .filter(
                at ->
                    events.get(at).kind() == Kind.WRITE
                        && !kept.get(at)
                        && named.contains(events.get(at).file()))
            .boxed()
            .collect(
                Collectors.groupingBy(
                    at -> new Block(events.get(at).file(), events.get(at).offset()),
                    LinkedHashMap::new,
                    Collectors.toList()));
    int beforeTheOne = random.nextInt(Math.max(1, unsynced.size()));
    Set<Integer> filesBehind = new HashSet<>();
    for (Map.Entry<Block, List<Integer>> entry : unsynced.entrySet()) {
      Block block = entry.getKey();
      List<Integer> writes = entry.getValue();
      boolean behind =
          survivors == Survivors.HALF
              ? random.nextBoolean()
              : survivors == Survivors.ALL_BUT_ONE && beforeTheOne-- == 0;
      int arrived = behind ? random.nextInt(writes.size()) : writes.size();
      if (posix
          || !filesBehind.contains(block.file())
          || synced.contentOf(block.file()).blocks.containsKey(block.offset())) {
        writes.subList(0, arrived).forEach(kept::set);
      }
      if (behind) {
        filesBehind.add(block.file());
      }
    }
    return !filesBehind.isEmpty();
  }

  /** Makes the image's files in an ordinary folder. */
  public void write(Image image, Path into) throws IOException {
    try (FileChannel stored = FileChannel.open(folder.resolve(Recorder.BLOCKS))) {
      leftBy(image).writeTo(into, stored);
    }
  }

  /** A line for each file or name in which the image differs from what the store had written. */
  public List<String> lossesOf(Image image) {
    Volume written = writtenBefore(image.cut());
    Volume left = leftBy(image);
    List<String> lines = new ArrayList<>();
    written
        .names()
        .forEach(
            (name, file) -> {
              Volume.Content content = written.contentOf(file);
              List<Long> behind =
                  content.blocks.values().stream()
                      .filter(
                          block -> !block.equals(left.contentOf(file).blocks.get(block.offset())))
                      .map(Event::offset)
                      .toList();
              if (!file.equals(left.names().get(name))) {
                lines.add(
                    "%s: it was not yet created or renamed on disk".formatted(name.substring(1)));
              } else if (!behind.isEmpty()) {
                lines.add(
                    "%s: %s of its blocks did not reach the disk, the first at byte %s; it was written up to byte %s"
                        .formatted(
                            name.substring(1), behind.size(), behind.get(0), content.length));
              }
            });
    return lines;
  }

  private Volume leftBy(Image image) {
    Volume left = volumeOf(image.kept());
    if (image.fullLengths()) {
      Volume written = writtenBefore(image.cut());
      left.names()
          .values()
          .forEach(file -> left.contentOf(file).length = written.contentOf(file).length);
    }
    return left;
  }

  private Volume writtenBefore(int cut) {
    Volume volume = new Volume();
    events.subList(0, cut).forEach(volume::apply);
    return volume;
  }

  private Volume volumeOf(BitSet kept) {
    Volume volume = new Volume();
    kept.stream().forEach(at -> volume.apply(events.get(at)));
    return volume;
  }

  private void findSyncs() {
    Arrays.fill(syncedBy, NEVER);
    Map<Integer, NavigableMap<Long, List<Integer>>> writes = new HashMap<>();
    Map<String, List<Integer>> names = new HashMap<>();
    for (int at = 0; at < events.size(); at++) {
      Event event = events.get(at);
      NavigableMap<Long, List<Integer>> ofFile =
          writes.computeIfAbsent(event.file(), file -> new TreeMap<>());
      switch (event.kind()) {
        case WRITE -> ofFile.computeIfAbsent(event.offset(), offset -> new ArrayList<>()).add(at);
        case CREATE, MAKE_FOLDER, RENAME, DELETE ->
            names
                .computeIfAbsent(
                    Volume.folderOf(event.target().isEmpty() ? event.name() : event.target()),
                    name -> new ArrayList<>())
                .add(at);
        case SYNC ->
            markSynced(
                ofFile.subMap(
                    event.offset() - event.offset() % Event.BLOCK, event.offset() + event.length()),
                at);
        case SYNC_FOLDER -> markSynced(Maps.filterKeys(names, event.name()::equals), at);
        case START -> {
          writes.values().forEach(Map::clear);
          names.clear();
          Arrays.fill(syncedBy, 0, at, at);
        }
        case RESIZE, END -> {}
      }
    }
  }

  private void markSynced(Map<?, List<Integer>> waiting, int sync) {
    waiting.values().forEach(own -> own.forEach(at -> syncedBy[at] = sync));
    waiting.clear();
  }
}

package dev.kvbench.powercut;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.powercut.Event.Kind;
import dev.kvbench.powercut.Image.Survivors;
import dev.kvbench.probe.Scratch;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordingTest {
  private interface Calls {
    void make(Recorder recorder) throws IOException;
  }

  private final AtomicLong commits = new AtomicLong();
  private boolean posix;

  @TempDir Path folder;

  @Property(tries = 40, seed = "1")
  void readsAndImagesAgreeWithARealFile(@ForAll long seed) throws IOException {
    SplittableRandom random = new SplittableRandom(seed);
    try (Scratch scratch = Scratch.temporary()) {
      folder = scratch.path();
      Path real = folder.resolve("real");
      Path synced = folder.resolve("synced");
      Recording recording =
          record(
              recorder -> {
                int file = recorder.create(Kind.CREATE, "/file");
                try (RandomAccessFile twin = new RandomAccessFile(real.toFile(), "rw")) {
                  for (int step = 0; step < 20; step++) {
                    int offset = random.nextInt(5 * Event.BLOCK);
                    byte[] bytes = new byte[1 + random.nextInt(2 * Event.BLOCK)];
                    if (random.nextInt(5) == 0) {
                      twin.setLength(offset);
                      recorder.resize(file, offset);
                    } else {
                      random.nextBytes(bytes);
                      twin.seek(offset);
                      twin.write(bytes);
                      recorder.write(file, offset, bytes);
                    }
                    if (step == 10) {
                      recorder.sync(file, 0, Long.MAX_VALUE);
                      Files.copy(real, synced);
                    }
                    assertThat(recorder.read(file, 0, 1 << 16)).isEqualTo(Files.readAllBytes(real));
                  }
                }
              });
      assertThat(imageOf(recording, Survivors.ALL, 1).resolve("file")).hasSameBinaryContentAs(real);
      assertThat(imageOf(recording, Survivors.NONE, 1).resolve("file"))
          .hasSameBinaryContentAs(synced);
    }
  }

  @Test
  void anUnsyncedBlockMayHoldAnyContentSinceItsSyncAndNoOlder() throws IOException {
    Recording recording =
        record(
            recorder -> {
              int file = recorder.create(Kind.CREATE, "/file");
              for (String text : List.of("1", "2", "3", "4")) {
                recorder.write(file, 0, text.getBytes(US_ASCII));
                if (text.equals("2")) {
                  recorder.sync(file, 0, Long.MAX_VALUE);
                }
              }
            });
    assertThat(statesOf(recording, Survivors.HALF))
        .containsExactlyInAnyOrder("{file=2}", "{file=3}", "{file=4}");
    assertThat(statesOf(recording, Survivors.ALL_BUT_ONE))
        .containsExactlyInAnyOrder("{file=2}", "{file=3}");
  }

  @Test
  void anAppendMayEndInZerosAndOnlyUnderPosixHasAHole() throws IOException {
    Recording recording =
        record(
            recorder ->
                recorder.write(
                    recorder.create(Kind.CREATE, "/a"),
                    0,
                    ("1".repeat(Event.BLOCK) + "2").getBytes(US_ASCII)));
    assertThat(statesOf(recording, Survivors.ALL_BUT_ONE))
        .containsExactlyInAnyOrder("{a=}", "{a=0}", "{a=1}", "{a=10}");
    posix = true;
    assertThat(statesOf(recording, Survivors.ALL_BUT_ONE))
        .containsExactlyInAnyOrder("{a=02}", "{a=1}", "{a=10}");
  }

  @Test
  void overwrittenBlocksArriveInAnyOrder() throws IOException {
    Recording recording =
        record(
            recorder -> {
              int file = recorder.create(Kind.CREATE, "/a");
              recorder.write(file, 0, ("1".repeat(Event.BLOCK) + "2").getBytes(US_ASCII));
              recorder.sync(file, 0, Long.MAX_VALUE);
              recorder.write(file, 0, ("3".repeat(Event.BLOCK) + "4").getBytes(US_ASCII));
            });
    assertThat(statesOf(recording, Survivors.HALF))
        .containsExactlyInAnyOrder("{a=12}", "{a=32}", "{a=14}", "{a=34}");
  }

  @Test
  void anySyncKeepsEarlierNamesButOnlyItsOwnFilesData() throws IOException {
    Recording recording =
        record(
            recorder -> {
              written(recorder, "/a");
              recorder.sync(written(recorder, "/b"), 0, Long.MAX_VALUE);
              recorder.rename("/b", "/c");
            });
    assertThat(statesOf(recording, Survivors.NONE)).containsExactly("{a=, b=/b}");
    assertThat(statesOf(recording, Survivors.ALL)).containsExactly("{a=/a, c=/b}");
  }

  @Test
  void underPosixOnlyTheSyncOfItsFolderKeepsAName() throws IOException {
    Recording recording =
        record(
            recorder -> {
              recorder.sync(written(recorder, "/a"), 0, Long.MAX_VALUE);
              recorder.syncFolder("/");
              recorder.sync(written(recorder, "/b"), 0, Long.MAX_VALUE);
            });
    posix = true;
    assertThat(statesOf(recording, Survivors.NONE))
        .containsExactlyInAnyOrder("{a=/a}", "{a=/a, b=/b}");
  }

  @Test
  void aRenamedFolderTakesItsFilesAlong() throws IOException {
    Recording recording =
        record(
            recorder -> {
              recorder.create(Kind.MAKE_FOLDER, "/d");
              written(recorder, "/d/a");
              written(recorder, "/d2");
              recorder.rename("/d", "/e");
            });
    assertThat(statesOf(recording, Survivors.ALL)).containsExactly("{d2=/d2, e/a=/d/a}");
  }

  @Test
  void noImageIsCountedTwiceAndEachSeedHasItsOwn() throws IOException {
    Recording recording =
        record(
            recorder -> {
              int file = recorder.create(Kind.CREATE, "/log");
              for (int commit = 0; commit < 10; commit++) {
                recorder.write(file, 2L * commit * Event.BLOCK, new byte[2 * Event.BLOCK]);
                recorder.sync(file, 0, Long.MAX_VALUE);
                commits.incrementAndGet();
              }
            });
    List<Image> images = Cuts.imagesOf(recording, 12, 1);
    assertThat(images).filteredOn(image -> !image.posix()).hasSize(12);
    assertThat(images)
        .isEqualTo(Cuts.imagesOf(recording, 12, 1))
        .isNotEqualTo(Cuts.imagesOf(recording, 12, 2));
    assertThat(Cuts.imagesOf(recording, 1_000, 1))
        .filteredOn(image -> !image.posix())
        .hasSizeBetween(40, 60)
        .map(image -> List.of(image.commits(), image.kept(), image.fullLengths()))
        .doesNotHaveDuplicates();
  }

  private static int written(Recorder recorder, String name) throws IOException {
    int file = recorder.create(Kind.CREATE, name);
    recorder.write(file, 0, name.getBytes(US_ASCII));
    return file;
  }

  private Recording record(Calls calls) throws IOException {
    try (Recorder recorder = new Recorder(folder, commits::get)) {
      recorder.startFrom(Files.createDirectory(folder.resolve("empty")));
      calls.make(recorder);
    }
    return new Recording(folder);
  }

  /** The files and their texts, for many seeds. A run of one byte is shown once. */
  private Set<String> statesOf(Recording recording, Survivors survivors) throws IOException {
    Set<String> states = new HashSet<>();
    for (int seed = 0; seed < 30; seed++) {
      Path image = imageOf(recording, survivors, seed);
      Map<String, String> files = new TreeMap<>();
      try (Stream<Path> all = Files.walk(image)) {
        for (Path file : all.filter(Files::isRegularFile).toList()) {
          files.put(
              image.relativize(file).toString(),
              Files.readString(file).replace('\0', '0').replaceAll("(.)\\1+", "$1"));
        }
      }
      states.add(files.toString());
    }
    return states;
  }

  private Path imageOf(Recording recording, Survivors survivors, int seed) throws IOException {
    Path image = Files.createTempDirectory(folder, "image");
    recording.write(
        recording.imageAt(recording.events().size() - 1, 0, survivors, posix, seed), image);
    return image;
  }
}

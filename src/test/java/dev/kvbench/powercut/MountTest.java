package dev.kvbench.powercut;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.DSYNC;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.powercut.Image.Survivors;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One recording through the kernel, with the calls that FUSE makes hard to tell apart. */
class MountTest {
  private static final int PIECE = 1 << 20;

  private static Path nothingUnsynced;
  private static Path everything;
  private static Path point;

  @BeforeAll
  static void record(@TempDir Path folder) throws IOException {
    Fuse.assume();
    Path store = Files.createDirectory(folder.resolve("store"));
    Files.writeString(Files.createDirectory(store.resolve("inner")).resolve("loaded"), "old");
    Path recorded = Files.createDirectory(folder.resolve("with space"));
    try (Mount mount = new Mount(store, recorded)) {
      point = mount.point();
      assertThat(point.resolve("inner/loaded")).hasContent("old");
      try (FileChannel file = FileChannel.open(point.resolve("mapped"), CREATE, READ, WRITE)) {
        MappedByteBuffer map = file.map(FileChannel.MapMode.READ_WRITE, 0, 3 * PIECE);
        map.put(0, (byte) 1).put(PIECE, (byte) 2);
        mount.acknowledge(1);
        map.force(PIECE, PIECE);
      }
      try (FileChannel plain = FileChannel.open(point.resolve("direct"), CREATE, WRITE);
          FileChannel synced = FileChannel.open(point.resolve("direct"), WRITE, DSYNC)) {
        plain.write(ByteBuffer.wrap(new byte[] {1}), 0);
        synced.write(ByteBuffer.wrap(new byte[] {2}), PIECE);
      }
      try (FileChannel deleted = FileChannel.open(point.resolve("deleted"), CREATE, READ, WRITE);
          FileChannel replaced = FileChannel.open(point.resolve("inner/loaded"))) {
        MappedByteBuffer map = deleted.map(FileChannel.MapMode.READ_WRITE, 0, PIECE);
        Files.delete(point.resolve("deleted"));
        map.put(0, (byte) 1);
        map.force();
        Files.move(
            Files.writeString(point.resolve("new"), "new"),
            point.resolve("inner/loaded"),
            StandardCopyOption.ATOMIC_MOVE);
        assertThat(replaced.read(ByteBuffer.allocate(9))).isEqualTo(3);
      }
      assertThat(point.toFile().list()).containsExactlyInAnyOrder("inner", "mapped", "direct");
    }
    Recording recording = new Recording(recorded);
    nothingUnsynced = imageOf(recording, Survivors.NONE, folder);
    everything = imageOf(recording, Survivors.ALL, folder);
  }

  @Test
  void msyncCoversOnlyItsRangeAndTheOtherMappedPagesAreSeenToo() throws IOException {
    assertThat(firstBytesOfPieces(nothingUnsynced.resolve("mapped"))).containsExactly(0, 2);
    assertThat(firstBytesOfPieces(everything.resolve("mapped"))).containsExactly(1, 2);
  }

  @Test
  void aWriteWithDsyncCoversOnlyItself() throws IOException {
    assertThat(firstBytesOfPieces(nothingUnsynced.resolve("direct"))).containsExactly(0, 2);
    assertThat(firstBytesOfPieces(everything.resolve("direct"))).containsExactly(1, 2);
  }

  @Test
  void aFileThatIsDeletedOrReplacedWhileOpenLeavesNoOtherName() {
    assertThat(everything.toFile().list()).containsExactlyInAnyOrder("inner", "mapped", "direct");
    assertThat(everything.resolve("inner/loaded")).hasContent("new");
    assertThat(nothingUnsynced.resolve("inner/loaded")).hasContent("old");
  }

  @Test
  void closingUnmounts() {
    assertThat(point).isEmptyDirectory();
  }

  private static byte[] firstBytesOfPieces(Path file) throws IOException {
    byte[] all = Files.readAllBytes(file);
    return new byte[] {all[0], all[PIECE]};
  }

  private static Path imageOf(Recording recording, Survivors survivors, Path parent)
      throws IOException {
    Path folder = parent.resolve(survivors.name());
    recording.write(
        recording.imageAt(recording.events().size() - 1, 1, survivors, false, 1), folder);
    return folder;
  }
}

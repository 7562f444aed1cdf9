package dev.kvbench.probe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kvbench.spec.Metric;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MeterTest {
  private static final int MIB = 1 << 20;

  @TempDir Path folder;

  @Test
  void splitsThePeakOfResidentMemoryAndCountsOnlyWhatIsWrittenInItsWindows() throws IOException {
    try (Meter meter = new Meter(standInProc(100, 50, 1_000, 0))) {
      meter.start();
      standInProc(300, 200, 9_000, 2_000);
      meter.sample();
      standInProc(400, 10, 9_000, 2_000);
      meter.stop();
      standInProc(900, 900, 99_000, 2_000);
      meter.sample();
      assertThat(meter.costs(10, 2_000))
          .contains(
              entry(Metric.WRITTEN, 3.0),
              entry(Metric.RSS, 512_000.0),
              entry(Metric.RSS_ANON, 307_200.0),
              entry(Metric.RSS_FILE, 204_800.0));
    }
  }

  @Test
  void whatThePlatformCannotGiveIsAbsentNotZero() {
    try (Meter meter = new Meter(folder.resolve("no proc"))) {
      meter.start();
      meter.stop();
      assertThat(meter.costs(1, 1))
          .doesNotContainKeys(
              Metric.WRITTEN, Metric.RSS, Metric.RSS_ANON, Metric.RSS_FILE, Metric.CACHED);
    }
  }

  @Test
  void soAreTheWritesOfAFileSystemThatCountsNone() throws IOException {
    try (Meter meter = new Meter(standInProc(1, 1, 0, 0))) {
      meter.start();
      meter.stop();
      assertThat(meter.costs(1, 1_000)).containsKey(Metric.RSS).doesNotContainKey(Metric.WRITTEN);
    }
  }

  @Test
  void countsTheHeapOfAThreadThatHasEndedAndTheFilesThatWereOpen() throws Exception {
    try (Meter meter = new Meter()) {
      meter.start();
      double before = meter.costs(1, 0).get(Metric.FILES);
      List<FileChannel> files = new ArrayList<>();
      for (int count = 0; count < 50; count++) {
        files.add(FileChannel.open(Files.createTempFile(folder, "", "")));
      }
      meter.sample();
      for (FileChannel file : files) {
        file.close();
      }
      List<byte[]> kept = new ArrayList<>();
      Thread thread = new Thread(() -> kept.add(new byte[16 * MIB]));
      thread.start();
      thread.join();
      meter.stop();
      assertThat(meter.costs(16, 0).get(Metric.FILES)).isGreaterThan(before + 40);
      assertThat(meter.costs(16, 0).get(Metric.ALLOCATED)).isGreaterThan(kept.get(0).length / 16.0);
    }
  }

  @Test
  void evictionEmptiesTheCacheOfOurFilesAndOfNoOthers() throws IOException {
    assumeTrue(
        Libc.LINUX && Machine.memoryBackedWarning(folder, "").isEmpty(), "needs a disk on Linux");
    Path ours = withFile(folder.resolve("ours"));
    Path others = withFile(folder.resolve("others"));
    assertThat(PageCache.cachedBytes(ours)).hasValue(4L * MIB);
    assertThat(PageCache.evict(ours)).isZero();
    assertThat(PageCache.cachedBytes(ours)).hasValue(0);
    assertThat(PageCache.cachedBytes(others)).hasValue(4L * MIB);
  }

  @Test
  void filesThatStayCachedAreNeverCalledCold() throws IOException {
    Path memory = Path.of("/dev/shm");
    assumeTrue(
        Files.isWritable(memory) && Machine.memoryBackedWarning(memory, "").isPresent(),
        "needs a tmpfs");
    try (Scratch scratch = Scratch.in(memory, "kvbench-test")) {
      assertThatThrownBy(() -> PageCache.evict(withFile(scratch.path())))
          .hasMessageStartingWith("100% of the store's files stayed in the page cache");
    }
  }

  private static Path withFile(Path directory) throws IOException {
    Files.write(Files.createDirectories(directory).resolve("file"), new byte[4 * MIB]);
    return directory;
  }

  private Path standInProc(int anonymous, int file, int written, int cancelled) throws IOException {
    Files.writeString(
        folder.resolve("status"),
        "Name:\tjava\nRssAnon:\t  %s kB\nRssFile:\t  %s kB\n".formatted(anonymous, file));
    Files.writeString(
        folder.resolve("io"),
        "write_bytes: %s\ncancelled_write_bytes: %s\n".formatted(written, cancelled));
    return folder;
  }

  @Test
  void theShortestWindowStillHasItsCpuTime() {
    for (int attempt = 0; attempt < 200; attempt++) {
      try (Meter meter = new Meter()) {
        meter.start();
        meter.stop();
        assertThat(meter.costs(1, 0).get(Metric.CPU)).isPositive();
      }
    }
  }
}

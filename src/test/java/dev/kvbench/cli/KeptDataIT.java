package dev.kvbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code --keep-data}, on a real store. A file's inode shows whether it was loaded again. */
class KeptDataIT {
  private static final String RUN =
      "run --store lmdb-agrona --keep-data kept --dir scratch --read ";

  @TempDir Path folder;
  private int runs;

  @Test
  void aSetServesLaterRunsAndWritersGetACopy() throws Exception {
    run("100 --rounds 2").assertSuccess();
    Path data = dataFile();
    Path witness = Files.createLink(folder.resolve("witness"), data);
    byte[] loaded = startOf(data);

    run("50 --update 50").assertSuccess();

    assertThat(Files.isSameFile(dataFile(), witness)).isTrue();
    assertThat(startOf(data)).isEqualTo(loaded);
    assertThat(folder.resolve("scratch")).isEmptyDirectory();

    run("100 --seed 2").assertSuccess();

    assertThat(folder.resolve("kept").toFile().list()).hasSize(2);
  }

  @Test
  void aDamagedOrStaleSetIsReplacedUnlessItHoldsAnothersFile() throws Exception {
    run("100").assertSuccess();
    Path set = dataFile().getParent().getParent();
    Path damaged = Files.createLink(folder.resolve("damaged"), dataFile());
    try (FileChannel file = FileChannel.open(damaged, StandardOpenOption.WRITE)) {
      file.write(ByteBuffer.allocate(40_000), 40_000);
    }

    run("100").assertSuccess();

    assertThat(Files.isSameFile(dataFile(), damaged)).isFalse();

    Path stale = Files.createLink(folder.resolve("stale"), dataFile());
    Path manifest = set.resolve("kvbench-data.json");
    Files.writeString(
        manifest, Files.readString(manifest).replace("\"build\" : \"", "\"build\" : \"older"));
    Path notes = Files.writeString(set.resolve("notes.txt"), "mine");

    Shell.Exit beside = run("100");

    beside.assertSuccess();
    assertThat(beside.out()).contains("holds files that kvbench did not make");
    assertThat(notes).hasContent("mine");
    assertThat(Files.isSameFile(dataFile(), stale)).isTrue();

    Files.delete(notes);
    run("100").assertSuccess();

    assertThat(Files.isSameFile(dataFile(), stale)).isFalse();
  }

  @Test
  void aStoreThatLoadsWronglyIsNeverKept() throws Exception {
    Shell shell = new Shell(folder);

    Shell.Exit exit =
        shell.run(
            shell.jarWithPlugins(
                "run --store wrong-byte-by-key --read 100 --keep-data kept --out out"));

    assertThat(exit.code()).isEqualTo(1);
    assertThat(exit.out()).contains("its data could not be loaded: verification failed");
    assertThat(folder.resolve("kept")).isEmptyDirectory();
  }

  private Shell.Exit run(String flags) throws IOException, InterruptedException {
    Shell shell = new Shell(folder);
    return shell.run(shell.jar(RUN + flags + " --out out" + runs++));
  }

  /** The file is sparse, and far longer than its data. */
  private static byte[] startOf(Path file) throws IOException {
    try (InputStream bytes = Files.newInputStream(file)) {
      return bytes.readNBytes(1 << 20);
    }
  }

  private Path dataFile() throws IOException {
    try (Stream<Path> files = Files.walk(folder.resolve("kept"))) {
      return Iterables.getOnlyElement(files.filter(file -> file.endsWith("data.mdb")).toList());
    }
  }
}

package dev.kvbench.probe;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProbeTest {
  @TempDir Path folder;

  @Test
  void countsAllocatedBlocksNotFileLengths() throws IOException {
    byte[] mebibyte = new byte[1 << 20];
    new Random(1).nextBytes(mebibyte);
    try (RandomAccessFile sparse =
        new RandomAccessFile(
            Files.createDirectory(folder.resolve("sub")).resolve("map").toFile(), "rw")) {
      sparse.write(mebibyte);
      sparse.setLength(1 << 30);
    }
    Disk.sync(folder);
    assertThat(Disk.allocatedBytes(folder)).isBetween(1L << 20, 2L << 20);
  }

  @Test
  void takesTheLowestLimitUpTheCgroupTree() throws IOException {
    write("mount/pod/memory.max", "2147483648");
    write("mount/pod/app/memory.max", "max");
    write("mount/other/memory.max", "1");
    assertThat(Memory.cgroupLimit(write("self", "0::/pod/app"), folder.resolve("mount")))
        .isEqualTo(2L << 30);
  }

  @Test
  void readsAVersion1LimitFromTheRootOfAContainersMount() throws IOException {
    write("mount/memory/memory.limit_in_bytes", "536870912");
    assertThat(
            Memory.cgroupLimit(
                write("self", "5:cpu:/x\n4:memory:/docker/abc"), folder.resolve("mount")))
        .isEqualTo(512L << 20);
  }

  @Test
  void hasNoLimitWithoutCgroups() {
    assertThat(Memory.cgroupLimit(folder.resolve("absent"), folder)).isEqualTo(Long.MAX_VALUE);
  }

  @Test
  void scratchRemovesItselfButNeitherItsNeighboursNorWhatItLinksTo() throws IOException {
    Path neighbour = write("mine/notes.txt", "keep");
    try (RunScratch scratch = RunScratch.namedIn(folder, "").create()) {
      Files.createSymbolicLink(scratch.path().resolve("link"), neighbour.getParent());
    }
    assertThat(folder.toFile().list()).containsExactly("mine");
    assertThat(neighbour).hasContent("keep");
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text + "\n");
  }

  @Test
  void anX86CpuIsNamedWithItsGeneration() {
    List<String> cpuinfo =
        List.of("cpu family\t: 6", "model name\t: Xeon Processor", "model\t\t: 85");

    assertThat(Machine.cpuIn(cpuinfo, command -> ""))
        .isEqualTo("Xeon Processor (family 6, model 85)");
  }

  @Test
  void anArmCpuIsNamedByLscpuOrElseByItsNumbers() {
    List<String> cpuinfo =
        List.of("processor\t: 0", "CPU implementer\t: 0x41", "CPU part\t: 0xd0c");

    assertThat(
            Machine.cpuIn(
                cpuinfo,
                command ->
                    command.contains("lscpu") ? "Vendor ID: ARM\n  Model name:  Neoverse-N1" : ""))
        .isEqualTo("Neoverse-N1");
    assertThat(Machine.cpuIn(cpuinfo, command -> "")).isEqualTo("ARM implementer 0x41, part 0xd0c");
    assertThat(Machine.cpuIn(List.of(), command -> command.contains("sysctl") ? "Apple M2" : ""))
        .isEqualTo("Apple M2");
  }
}

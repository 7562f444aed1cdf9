package dev.kvbench.run.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kvbench.text.Sizes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** On stand-in folders: no test touches the machine's cgroups. */
class MemoryCapTest {
  private static final long CAP = 128 << 20;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "memory.max, memory.swap.max, 0",
    "memory.limit_in_bytes, memory.memsw.limit_in_bytes, 134217728"
  })
  void setsTheLimitAndForbidsSwapInEitherCgroupVersion(String limit, String swap, String noSwap)
      throws IOException {
    Files.writeString(folder.resolve(limit), "max");
    Files.writeString(folder.resolve(swap), "max");
    assertThat(new MemoryCap.ChildCgroup(folder).limitTo(CAP)).isTrue();
    assertThat(folder.resolve(limit)).hasContent("134217728");
    assertThat(folder.resolve(swap)).hasContent(noSwap);
  }

  @Test
  void aWorkerJoinsItsCgroupBeforeItStarts() throws Exception {
    Path cgroup = Files.createDirectory(folder.resolve("it's $(a) group"));
    List<String> command = new ArrayList<>(new MemoryCap.ChildCgroup(cgroup).prefix());
    command.addAll(List.of("cat", cgroup.resolve("cgroup.procs").toString()));
    Process worker = new ProcessBuilder(command).start();
    assertThat(worker.inputReader(UTF_8).readLine()).isEqualTo(String.valueOf(worker.pid()));
  }

  @Test
  void aFolderWithoutAMemoryControllerIsRefusedAndLeftAsItWas() throws IOException {
    assertThatThrownBy(() -> MemoryCap.of(CAP, folder)).hasMessageContaining("is not a cgroup");
    Files.createFile(folder.resolve("cgroup.procs"));
    assertThatThrownBy(() -> MemoryCap.of(CAP, folder))
        .hasMessageContaining("has no memory controller");
    assertThat(folder.toFile().list()).containsExactly("cgroup.procs");
  }

  @Test
  void aLauncherIsBelievedOnlyIfTheKernelShowsTheLimit() throws IOException {
    assertThat(CapProbe.faultOf(List.of("env"), CAP))
        .contains("the kernel shows no such limit on what it starts");
    assertThat(CapProbe.faultOf(List.of("sh", "-c", "echo no bus; exit 1"), CAP))
        .contains("no bus");
    assertThat(CapProbe.faultOf(List.of(folder.resolve("absent").toString()), CAP))
        .contains("it is not installed");
  }

  @ParameterizedTest
  @CsvSource({"2G, 2048", "512m, 512", "1.5GiB, 1536", "2 GB, 2048", "268435456, 256"})
  void sizesAreBinary(String typed, long mebibytes) {
    assertThat(Sizes.parseCap("--memory-limit", typed)).isEqualTo(mebibytes << 20);
  }
}

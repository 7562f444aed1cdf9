package dev.kvbench.probe;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On a stand-in for the root folder: nothing here reads or writes the machine's own settings. */
class MachineChecksTest {
  @TempDir Path root;

  @Test
  void withoutProcAndSysNothingIsKnownAndNothingIsWarnedOf() {
    assertThat(MachineChecks.governor(root))
        .isEqualTo(MachineChecks.Condition.unknown("CPU governor"));
    assertThat(MachineChecks.swap(root)).isEqualTo(MachineChecks.Condition.unknown("Swap"));
    assertThat(CpuTime.in(root.resolve("proc/stat"))).isEmpty();
  }

  @Test
  void oneCoreOffThePerformanceGovernorIsWarnedOf() throws IOException {
    write("sys/devices/system/cpu/cpu0/cpufreq/scaling_governor", "performance");
    assertThat(MachineChecks.governor(root).warning()).isEmpty();
    write("sys/devices/system/cpu/cpu1/cpufreq/scaling_governor", "powersave");
    assertThat(MachineChecks.governor(root).warning().orElseThrow())
        .contains("powersave", "cpupower");
  }

  @Test
  void swapIsWarnedOfOnlyIfThereIsSome() throws IOException {
    write("proc/meminfo", "MemTotal:  100 kB\nSwapTotal:       0 kB");
    assertThat(MachineChecks.swap(root).warning()).isEmpty();
    write("proc/meminfo", "MemTotal:  100 kB\nSwapTotal:  2097150 kB");
    assertThat(MachineChecks.swap(root).warning().orElseThrow()).contains("swapoff");
  }

  @Test
  void ourOwnCpuTimeIsNotLoad() {
    CpuTime halfBusy = new CpuTime(50, 0, 50);
    assertThat(MachineChecks.load(halfBusy, 45).seen()).contains("5% of the CPU");
    assertThat(MachineChecks.load(halfBusy, 45).warning()).isEmpty();
    assertThat(MachineChecks.load(halfBusy, 5).warning()).isPresent();
  }

  @Test
  void stealIsAShareOfTheTimeThatWasWanted() throws IOException {
    CpuTime before =
        CpuTime.in(write("stat", "cpu  10 0 10 500 5 0 0 7 0 0\ncpu0 1 1 1 1 1 1 1 1 0 0"))
            .orElseThrow();
    CpuTime after = CpuTime.in(write("stat", "cpu  70 5 20 900 9 2 3 27 50 0")).orElseThrow();
    assertThat(after.since(before).stolenShare()).contains(0.2);
    assertThat(after.since(after).stolenShare()).isEmpty();
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(root.resolve(name).getParent());
    return Files.writeString(root.resolve(name), text + "\n");
  }
}

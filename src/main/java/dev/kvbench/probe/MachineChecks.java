package dev.kvbench.probe;

import com.google.common.util.concurrent.Uninterruptibles;
import com.sun.management.UnixOperatingSystemMXBean;
import dev.kvbench.text.Counts;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Looks for what would spoil a measurement on this machine. It changes nothing. */
public final class MachineChecks {
  private static final Duration LOAD_WINDOW = Duration.ofMillis(300);
  private static final long NANOS_PER_TICK = 10_000_000;
  private static final double BUSY_SHARE = 0.25;

  /** LevelDB keeps up to 1,000 tables open, and RocksDB all that it has. */
  private static final long ENOUGH_FILES = 4_096;

  /**
   * Something about the machine that could spoil a measurement.
   *
   * @param seen what was found, or empty where this system does not say
   * @param warning the harm and the remedy, if there is any harm
   */
  public record Condition(String subject, Optional<String> seen, Optional<String> warning) {
    public static Condition unknown(String subject) {
      return new Condition(subject, Optional.empty(), Optional.empty());
    }

    public static Condition of(String subject, String seen, boolean spoils, String warning) {
      return new Condition(subject, Optional.of(seen), Optional.of(warning).filter(text -> spoils));
    }

    public static List<String> warningsOf(List<Condition> conditions) {
      return conditions.stream().flatMap(condition -> condition.warning().stream()).toList();
    }
  }

  private MachineChecks() {}

  public static List<Condition> check(Path scratch) {
    Path root = Path.of("/");
    return List.of(
        new Condition(
            "Scratch",
            Optional.of(Machine.fileSystem(scratch)),
            Machine.memoryBackedWarning(
                scratch, "give --dir a folder on the disk that you will use")),
        load(),
        governor(root),
        swap(root),
        fileLimit(
            ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
                ? unix.getMaxFileDescriptorCount()
                : -1));
  }

  /** A fresh sample: the load average would still hold the build that has just ended. */
  private static Condition load() {
    long ownBefore = ownTicks();
    Optional<CpuTime> before = CpuTime.now();
    if (before.isPresent()) {
      Uninterruptibles.sleepUninterruptibly(LOAD_WINDOW);
    }
    return before
        .flatMap(start -> CpuTime.now().map(end -> load(end.since(start), ownTicks() - ownBefore)))
        .orElse(Condition.unknown("Load"));
  }

  static Condition load(CpuTime spent, long ownTicks) {
    long all = spent.busy() + spent.idle() + spent.stolen();
    if (all <= 0) {
      return Condition.unknown("Load");
    }
    double share = (double) Math.max(0, spent.busy() - ownTicks) / all;
    return Condition.of(
        "Load",
        Math.round(100 * share) + "% of the CPU",
        share > BUSY_SHARE,
        "Other processes were using over a quarter of the CPU at the start, which slows the stores unevenly; stop them, or use a quiet machine.");
  }

  static Condition governor(Path root) {
    File cpus = root.resolve("sys/devices/system/cpu").toFile();
    List<String> governors =
        Stream.ofNullable(cpus.listFiles())
            .flatMap(Stream::of)
            .flatMap(
                cpu -> Memory.linesOf(cpu.toPath().resolve("cpufreq/scaling_governor")).stream())
            .distinct()
            .sorted()
            .toList();
    String seen = String.join(" and ", governors);
    return governors.isEmpty()
        ? Condition.unknown("CPU governor")
        : Condition.of(
            "CPU governor",
            seen,
            !seen.equals("performance"),
            "The CPU governor is %s, so the clock speed follows the load; run 'cpupower frequency-set -g performance'."
                .formatted(seen));
  }

  static Condition swap(Path root) {
    return Memory.linesOf(root.resolve("proc/meminfo")).stream()
        .filter(line -> line.startsWith("SwapTotal:"))
        .map(line -> !line.matches("\\D*0 kB"))
        .findFirst()
        .map(
            on ->
                Condition.of(
                    "Swap",
                    on ? "on" : "off",
                    on,
                    "Swap is on, so the kernel may page out a store's heap or cache; run 'swapoff -a'."))
        .orElse(Condition.unknown("Swap"));
  }

  static Condition fileLimit(long limit) {
    return limit <= 0
        ? Condition.unknown("File limit")
        : Condition.of(
            "File limit",
            Counts.format(limit),
            limit < ENOUGH_FILES,
            "A process may open only %s files, which a large LSM store outgrows; run 'ulimit -n 65536'."
                .formatted(Counts.format(limit)));
  }

  private static long ownTicks() {
    return ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO).toNanos()
        / NANOS_PER_TICK;
  }
}

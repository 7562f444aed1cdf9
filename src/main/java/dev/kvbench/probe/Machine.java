package dev.kvbench.probe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.kvbench.model.BadInputException;
import dev.kvbench.result.Environment;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Describes this machine and this JVM, whose options every worker inherits. */
public final class Machine {
  private static final Set<String> MEMORY_FILE_SYSTEMS = Set.of("tmpfs", "ramfs");

  private Machine() {}

  public static Environment describe(Path scratch) {
    return new Environment(
        System.getProperty("os.name") + " " + System.getProperty("os.version"),
        System.getProperty("os.arch"),
        cpu(),
        Runtime.getRuntime().availableProcessors(),
        Memory.limit(),
        fileSystem(scratch),
        System.getProperty("java.version"),
        System.getProperty("java.vm.name"),
        System.getProperty("java.vm.version"),
        ManagementFactory.getGarbageCollectorMXBeans().stream()
            .map(GarbageCollectorMXBean::getName)
            .collect(joining(", ")),
        Runtime.getRuntime().maxMemory(),
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
            // A second JVM could not bind the debugger's port.
            .filter(arg -> !arg.startsWith("-agentlib:jdwp"))
            .toList());
  }

  /** A warning if files there never reach a disk. */
  public static Optional<String> memoryBackedWarning(Path scratch, String remedy) {
    return isMemoryBacked(scratch)
        ? Optional.of(
            "Scratch data is on %s, so it takes RAM and no write reaches a disk; %s."
                .formatted(fileSystem(scratch), remedy))
        : Optional.empty();
  }

  /** Whether its files take RAM, and never reach a disk. */
  public static boolean isMemoryBacked(Path folder) {
    return MEMORY_FILE_SYSTEMS.contains(fileSystem(folder));
  }

  /** Whether a file can be renamed from one into the other. */
  public static boolean onOneFileSystem(Path folder, Path other) throws IOException {
    return Files.getAttribute(nearestExisting(folder), "unix:dev")
        .equals(Files.getAttribute(nearestExisting(other), "unix:dev"));
  }

  public static long freeBytes(Path folder) {
    return nearestExisting(folder).toFile().getUsableSpace();
  }

  /** Whether a native library can be unpacked and loaded there, as it cannot under noexec. */
  public static boolean mayExecuteIn(Path folder) {
    try (Scratch trial = Scratch.in(folder, "exec")) {
      File program = Files.createFile(trial.path().resolve("program")).toFile();
      return !program.setExecutable(true) || program.canExecute();
    } catch (IOException cannotWrite) {
      return false;
    }
  }

  /** Where the probes' own native stub can be unpacked, for the moment that it takes to load. */
  public static Path placeForNativeCode(Path scratch) {
    return Stream.of(
            scratch, Path.of(System.getProperty("java.io.tmpdir")), Path.of("").toAbsolutePath())
        .filter(Machine::mayExecuteIn)
        .findFirst()
        .orElseThrow(
            () ->
                new BadInputException(
                    "the scratch, temporary and working folders are all noexec or read-only, so no native code can load; give --dir a folder that is neither"));
  }

  /** The checks run before the folders are made, so they use the nearest parent that exists. */
  private static Path nearestExisting(Path folder) {
    return Stream.iterate(folder.toAbsolutePath(), Path::getParent)
        .filter(Files::exists)
        .findFirst()
        .orElseThrow();
  }

  static String fileSystem(Path path) {
    try {
      return Files.getFileStore(nearestExisting(path)).type();
    } catch (IOException notInMountTable) {
      return "unknown";
    }
  }

  private static String cpu() {
    return cpuIn(Memory.linesOf(Path.of("/proc/cpuinfo")), Machine::outputOf);
  }

  /** On arm64 the kernel gives only numbers, which lscpu can name. macOS has neither. */
  static String cpuIn(List<String> cpuinfo, Function<List<String>, String> outputOf) {
    // A virtual machine may give several generations one name, which these numbers tell apart.
    String generation =
        field("cpu family", cpuinfo.stream())
            .flatMap(
                family ->
                    field("model", cpuinfo.stream())
                        .map(model -> Environment.generationOf(family, model)))
            .orElse("");
    return field("model name", cpuinfo.stream())
        .map(name -> name + generation)
        .or(() -> field("Model name", outputOf.apply(List.of("env", "LC_ALL=C", "lscpu")).lines()))
        .or(
            () ->
                field("CPU implementer", cpuinfo.stream())
                    .flatMap(
                        maker ->
                            field("CPU part", cpuinfo.stream())
                                .map(part -> "ARM implementer " + maker + ", part " + part)))
        .or(
            () ->
                outputOf
                    .apply(List.of("sysctl", "-n", "machdep.cpu.brand_string"))
                    .lines()
                    .findFirst())
        .orElse("unknown");
  }

  /** lscpu prints a dash for a part that it does not know. */
  private static Optional<String> field(String name, Stream<String> lines) {
    return lines
        .filter(line -> line.matches("\\s*" + name + "\\s*:.*"))
        .map(line -> line.substring(line.indexOf(':') + 1).strip())
        .filter(value -> !value.isEmpty() && !value.equals("-"))
        .findFirst();
  }

  private static String outputOf(List<String> command) {
    try (InputStream answer = new ProcessBuilder(command).start().getInputStream()) {
      return new String(answer.readAllBytes(), UTF_8).strip();
    } catch (IOException notInstalled) {
      return "";
    }
  }
}

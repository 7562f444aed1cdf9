package dev.kvbench.result;

import com.google.common.collect.ImmutableMap;
import dev.kvbench.text.Counts;
import dev.kvbench.text.Sizes;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * The machine and the JVM of a run. It holds no host name.
 *
 * @param memoryBytes RAM, or the container's limit where that is lower
 * @param fileSystem the type of the file system under the stores
 * @param jvmArgs what the user gave the JVM; every worker inherits it
 */
public record Environment(
    String os,
    String arch,
    String cpu,
    int cores,
    long memoryBytes,
    String fileSystem,
    String javaVersion,
    String vmName,
    String vmVersion,
    String collectors,
    long maxHeapBytes,
    List<String> jvmArgs) {
  private static final Pattern HARMLESS_JVM_OPTION =
      Pattern.compile(
          "-D(java\\.io\\.tmpdir|user\\.|file\\.encoding|line\\.separator|sun\\.misc\\.unsafe).*",
          Pattern.DOTALL);

  /** Those of the JVM's options that could change a figure. */
  public List<String> tuning() {
    return tuningIn(jvmArgs);
  }

  public static List<String> tuningIn(List<String> jvmArgs) {
    return jvmArgs.stream().filter(HARMLESS_JVM_OPTION.asMatchPredicate().negate()).toList();
  }

  /**
   * What makes the figures of two runs differ, by name. Memory is rounded, as it varies from boot
   * to boot.
   */
  public Map<String, String> traits() {
    return ImmutableMap.of(
        "CPU",
        cpu + ", " + Counts.of(cores, "core"),
        "Memory",
        Sizes.rounded(memoryBytes),
        "OS",
        os + ", " + arch,
        "File system",
        fileSystem,
        "JVM",
        vmName + " " + vmVersion,
        "Heap",
        Sizes.rounded(maxHeapBytes) + "; " + collectors,
        "JVM options",
        tuning().isEmpty() ? "none" : String.join(" ", tuning()));
  }
}

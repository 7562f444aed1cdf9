package dev.kvbench.result;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The machine and the JVM of a run. It holds no host name.
 *
 * @param cpu its name and, where that was recorded, its generation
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

  private static final Pattern GENERATION = Pattern.compile(" \\((family \\w+, model \\w+)\\)$");

  /** What follows a processor's name. */
  public static String generationOf(String family, String model) {
    return " (family %s, model %s)".formatted(family, model);
  }

  public String cpuName() {
    return GENERATION.matcher(cpu).replaceFirst("");
  }

  /** Empty where it was not recorded, which must not count as a difference. */
  public Optional<String> cpuGeneration() {
    return GENERATION.matcher(cpu).results().map(found -> found.group(1)).findFirst();
  }

  /** Those of the JVM's options that could change a figure. */
  public List<String> tuning() {
    return tuningIn(jvmArgs);
  }

  public static List<String> tuningIn(List<String> jvmArgs) {
    return jvmArgs.stream().filter(HARMLESS_JVM_OPTION.asMatchPredicate().negate()).toList();
  }
}

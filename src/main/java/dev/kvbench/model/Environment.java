package dev.kvbench.model;

import java.util.List;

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
    List<String> jvmArgs) {}

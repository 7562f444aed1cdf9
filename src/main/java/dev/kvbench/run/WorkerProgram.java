package dev.kvbench.run;

import java.util.List;

/**
 * What the runner must know of the worker, which it does not link to.
 *
 * @param jvmFlags what the harness needs, beside each store's flags
 * @param compilerHints the lines of JMH's compile command file
 */
public record WorkerProgram(
    String classPath, String mainClass, List<String> jvmFlags, List<String> compilerHints) {}

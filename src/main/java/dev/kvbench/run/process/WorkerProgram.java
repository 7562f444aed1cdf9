package dev.kvbench.run.process;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * What the runner must know of the worker, which it does not link to.
 *
 * @param jvmFlags what the harness needs, beside each store's flags
 * @param compilerHints the lines of JMH's compile command file
 */
public record WorkerProgram(String mainClass, List<String> jvmFlags, List<String> compilerHints) {
  public static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();

  /** The runner's class path, and then these jars. */
  public static String classPathWith(List<Path> jars) {
    return Stream.concat(
            Stream.of(System.getProperty("java.class.path")),
            jars.stream().map(jar -> jar.toAbsolutePath().toString()))
        .collect(joining(File.pathSeparator));
  }
}

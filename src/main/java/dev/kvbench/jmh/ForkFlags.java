package dev.kvbench.jmh;

import java.util.List;
import java.util.stream.Stream;
import org.openjdk.jmh.runner.CompilerHints;

/** What a JVM needs on its command line to run a benchmark, whoever starts it. */
public final class ForkFlags {
  /** The harness's own needs: Agrona's buffers and hashing of native memory. */
  public static final List<String> HARNESS =
      List.of(
          "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED",
          "--add-exports=java.base/sun.nio.ch=ALL-UNNAMED",
          "--enable-native-access=ALL-UNNAMED",
          // The --sun-misc-unsafe-memory-access spelling would stop JDK 17 from starting.
          "-Dsun.misc.unsafe.memory.access=allow");

  private ForkFlags() {}

  /** The lines of the compile command file that JMH would give a fork of its own. */
  public static List<String> compilerHints() {
    return Stream.concat(Stream.of("quiet"), CompilerHints.defaultList().get().stream()).toList();
  }
}

package dev.kvbench.run.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.kvbench.model.BadInputException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The JVM flags that a study gives a cell. */
public final class JvmFlags {
  private static final Predicate<String> COLLECTOR =
      Pattern.compile("-XX:\\+Use(Serial|Parallel|G1|Z|Shenandoah|Epsilon)GC").asMatchPredicate();
  private static final long START_SECONDS = 60;

  private JvmFlags() {}

  /**
   * The study's flags come last, so they win. A second collector would stop the JVM from starting.
   */
  static List<String> after(List<String> inherited, List<String> own) {
    boolean choosesCollector = own.stream().anyMatch(COLLECTOR);
    return Stream.concat(
            inherited.stream().filter(flag -> !(choosesCollector && COLLECTOR.test(flag))),
            own.stream())
        .toList();
  }

  /** Starts a JVM with the flags, so that a mistake is found now and not hours into a run. */
  public static void mustStart(List<String> inherited, List<String> own)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(WorkerProgram.JAVA));
    command.addAll(after(inherited, own));
    command.add("-version");
    Process jvm = WorkerProcess.builder(command).redirectErrorStream(true).start();
    CompletableFuture.delayedExecutor(START_SECONDS, TimeUnit.SECONDS)
        .execute(jvm::destroyForcibly);
    String said = new String(jvm.getInputStream().readAllBytes(), UTF_8);
    if (jvm.waitFor() != 0) {
      throw new BadInputException(
          "this Java does not start with the jvmFlags '%s' (%s); mend them in the study, or choose another collector"
              .formatted(
                  String.join(" ", own),
                  said.lines()
                      .filter(line -> !line.matches("Error: (Could not create|A fatal).*|"))
                      .limit(3)
                      .collect(joining(" "))));
    }
  }
}

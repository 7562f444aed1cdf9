package dev.kvbench.run.process;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.model.StoreOption;
import dev.kvbench.probe.RunScratch;
import dev.kvbench.probe.Scratch;
import dev.kvbench.spec.StoreSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * Asks another build of a library about its text options, in a JVM of its own, before anything is
 * measured.
 */
public final class OptionChecks {
  private static final String MAIN_CLASS = "dev.kvbench.worker.OptionCheck";
  private static final int REFUSED = 2;

  private OptionChecks() {}

  /**
   * Throws what that build refuses. One that cannot be asked has no warnings; its cells will tell
   * why.
   */
  public static List<String> warningsOf(StoreSpec store, StoreFacts facts, RunScratch scratch)
      throws IOException, InterruptedException {
    List<StoreOption> given =
        facts.options().stream()
            .filter(
                option ->
                    option.type() == StoreOption.Type.TEXT
                        && store.options().containsKey(option.name()))
            .toList();
    List<String> warnings = new ArrayList<>();
    if (given.isEmpty()) {
      return warnings;
    }
    try (Scratch temp = Scratch.in(scratch.create().path(), "check")) {
      String classPath = new ClassPaths(temp.path()).of(store.library().jars(), store.classPath());
      for (StoreOption option : given) {
        Path answer = Files.createTempFile(temp.path(), "answer", "");
        Process check =
            new ProcessBuilder(
                    ImmutableList.<String>builder()
                        .add(WorkerProgram.JAVA)
                        .addAll(facts.jvmFlags())
                        .add(
                            "-Djava.io.tmpdir=" + temp.path(),
                            "-XX:ErrorFile=" + temp.path().resolve("crash"),
                            "-XX:-CreateCoredumpOnCrash",
                            "-cp",
                            classPath,
                            MAIN_CLASS)
                        .add(
                            answer.toString(),
                            store.id(),
                            option.name(),
                            requireNonNull(store.options().get(option.name())))
                        .build())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        check.waitFor(1, TimeUnit.MINUTES);
        if (check.destroyForcibly().waitFor() == REFUSED) {
          throw new BadInputException(facts.label() + ": " + Files.readString(answer).strip());
        }
        Files.readAllLines(answer).forEach(warning -> warnings.add(facts.label() + ": " + warning));
      }
    }
    return warnings;
  }
}

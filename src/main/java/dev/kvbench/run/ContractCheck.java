package dev.kvbench.run;

import com.google.common.collect.ImmutableList;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.probe.RunScratch;
import dev.kvbench.run.process.WorkerProgram;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Runs the contract tests on one store, in a JVM that has the store's flags and may crash. */
public final class ContractCheck {
  /** It is test code, under {@code src/contract}. */
  private static final String MAIN = "dev.kvbench.contract.ContractMain";

  private ContractCheck() {}

  public static boolean passes(StoreFacts store, List<Path> jars, WorkerProgram program)
      throws IOException, InterruptedException {
    Path temp = Path.of(System.getProperty("java.io.tmpdir"));
    try (RunScratch scratch =
        RunScratch.namedIn(temp, "set -Djava.io.tmpdir to another").create()) {
      List<String> command =
          ImmutableList.<String>builder()
              .add(WorkerProgram.JAVA)
              .addAll(program.jvmFlags())
              .addAll(store.jvmFlags())
              .add("-XX:-CreateCoredumpOnCrash", "-Djava.io.tmpdir=" + scratch.path())
              .add("-cp", WorkerProgram.classPathWith(jars), MAIN, store.id())
              .build();
      Process tests = new ProcessBuilder(command).redirectErrorStream(true).start();
      scratch.beforeRemovalAtExit(() -> tests.destroyForcibly().onExit().join());
      tests.getInputStream().transferTo(System.out);
      return tests.waitFor() == 0;
    }
  }
}

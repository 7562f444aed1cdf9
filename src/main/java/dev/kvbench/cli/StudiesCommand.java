package dev.kvbench.cli;

import dev.kvbench.study.Studies;
import dev.kvbench.study.Study;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "studies", description = "Lists the shipped studies, or prints one.")
final class StudiesCommand implements Runnable {
  @Parameters(arity = "0..1", paramLabel = "NAME")
  @Nullable String name;

  @Override
  public void run() {
    if (name != null) {
      System.out.print(Studies.source(name));
      return;
    }
    for (Study study : Studies.named(List.of())) {
      System.out.printf("%-16s%s%n", study.name(), study.question());
    }
  }
}

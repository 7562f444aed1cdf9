package dev.kvbench.cli;

import dev.kvbench.study.Studies;
import dev.kvbench.study.Study;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "studies",
    description = "Lists the shipped studies, or prints one as a file to start from.")
final class StudiesCommand implements Runnable {
  @Parameters(arity = "0..1", paramLabel = "NAME")
  @Nullable String name;

  @Override
  public void run() {
    if (name != null) {
      System.out.print(Studies.template(name));
      return;
    }
    for (Study study : Studies.shipped(Studies.NAMES, new StoreFlags().catalog())) {
      System.out.printf(
          "%-17s%-9s%s%n",
          study.name(), study.name().equals(Studies.MAIN) ? "default" : "", study.question());
    }
  }
}

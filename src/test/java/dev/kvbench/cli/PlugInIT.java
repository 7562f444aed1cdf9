package dev.kvbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.model.Versions;
import dev.kvbench.powercut.Fuse;
import dev.kvbench.result.CellResult;
import dev.kvbench.study.Studies;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds the example of docs/adding-a-store.md, and runs it. */
@Tag("slow")
class PlugInIT {

  @TempDir Path folder;

  @Test
  void theManualsExamplePassesTheContractAndJoinsEveryStudy() throws Exception {
    Shell shell = new Shell(folder);
    FileUtils.copyDirectory(new File("docs/examples/logmap"), folder.toFile());
    Shell.Exit build =
        shell.run(
            List.of("mvn", "-B", "-X", "-Dmaven.repo.local=" + repositoryWithKvbench(), "package"));
    build.assertSuccess();
    assertThat(build.out())
        .containsPattern("Tests run: 2\\d, Failures: 0, Errors: 0")
        .contains("org.agrona:agrona")
        .doesNotContain("rocksdbjni", "lmdbjava", "jmh-core");

    // A copy in a folder that has nothing else of kvbench.
    Files.copy(Shell.JAR, folder.resolve("copy.jar"));
    List<String> run =
        new ArrayList<>(
            shell.jar("run --study all --store logmap --plugin target/logmap-1.jar --out run"));
    run.set(run.indexOf(Shell.JAR.toString()), "copy.jar");
    shell.runWithSystemd("exit 1", run).assertSuccess();
    assertThat(
            shell.results("run").cells().stream()
                .filter(CellResult::ok)
                .map(result -> result.cell().study())
                .distinct())
        .containsExactlyElementsOf(
            Studies.NAMES.stream()
                .filter(name -> !name.matches("lmdb-options|memory-pressure|queue|time-series"))
                .filter(name -> !name.equals(Studies.POWER_CUT) || Fuse.here())
                .toList());
    assertThat(
            Jsoup.parse(folder.resolve("run/index.html").toFile())
                .select("[data-view^=study]")
                .eachText())
        .isNotEmpty()
        .anyMatch(text -> text.contains("LogMap"));
    assertThat(shell.run(shell.jar("stores --plugin target/logmap-1.jar")).out())
        .contains("example:logmap:1");
    assertThat(shell.run(shell.jar("stores logmap --check --plugin target/logmap-1.jar")).out())
        .contains("skipped walksBackwards")
        .endsWith("skipped, 0 failed.");
  }

  /** What {@code mvn install} leaves, in a repository that borrows all else from the real one. */
  private Path repositoryWithKvbench() throws IOException {
    Path repository = Files.createDirectory(folder.resolve("repository"));
    try (Stream<Path> groups = Files.list(Path.of(System.getProperty("localRepository")))) {
      for (Path group : groups.filter(group -> !group.endsWith("dev")).toList()) {
        Files.createSymbolicLink(repository.resolve(group.getFileName()), group);
      }
    }
    String version = Versions.of("kvbench");
    String name = "kvbench-" + version;
    Path own = Files.createDirectories(repository.resolve("dev/kvbench/kvbench").resolve(version));
    Files.copy(Path.of("pom.xml"), own.resolve(name + ".pom"));
    for (String jar : List.of(name + ".jar", name + "-contract.jar")) {
      Files.copy(Path.of("target", jar), own.resolve(jar));
    }
    return repository;
  }
}

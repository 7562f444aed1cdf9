package dev.kvbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code run-bench.sh}, with stand-ins for Java and Maven that only say how they were called. */
class RunBenchScriptIT {
  private Shell shell;
  private Path project;
  private Path bin;

  @BeforeEach
  void layOut(@TempDir Path folder) throws IOException {
    shell = new Shell(folder);
    project =
        Files.createDirectories(folder.resolve("my project/src/main")).getParent().getParent();
    Files.createDirectory(project.resolve("src/contract"));
    bin = Files.createDirectories(folder.resolve("my jdk/bin"));
    Files.copy(
        Path.of("run-bench.sh"),
        project.resolve("run-bench.sh"),
        StandardCopyOption.COPY_ATTRIBUTES);
    Files.createFile(project.resolve("pom.xml"));
    javaOfVersion("17.0.15");
    standIn("mvn", "echo build >> builds; mkdir -p target; touch target/benchmarks.jar; sleep 1");
  }

  @Test
  void buildsOnlyWhenTheJarIsMissingOrOlderThanTheSource() throws Exception {
    start().await().assertSuccess();
    start().await().assertSuccess();
    assertThat(builds()).isEqualTo(1);
    Files.setLastModifiedTime(
        project.resolve("target/benchmarks.jar"), FileTime.from(Instant.now().minusSeconds(3_600)));
    start().await().assertSuccess();
    assertThat(builds()).isEqualTo(2);
  }

  @Test
  void twoRunsAtOnceBuildOnce() throws Exception {
    Shell.Running first = start();
    start().await().assertSuccess();
    first.await().assertSuccess();
    assertThat(builds()).isEqualTo(1);
  }

  @Test
  void aFailedBuildLeavesNoJarAndNoLock() throws Exception {
    standIn("mvn", "mkdir -p target; touch target/benchmarks.jar; exit 1");
    Shell.Exit exit = start().await();
    assertThat(exit.code()).isEqualTo(2);
    assertThat(exit.err()).contains("the build failed");
    assertThat(project.resolve("target")).isEmptyDirectory();
    assertThat(project.toFile().list()).doesNotContain(".build.lock");
  }

  @Test
  void wordsPassUntouched() throws Exception {
    assertThat(start().await().out()).endsWith("my project/target/benchmarks.jar|");
    assertThat(start("benchmark", "--out", "a $b *").await().out())
        .endsWith(".jar|benchmark|--out|a $b *|");
  }

  @ParameterizedTest
  @CsvSource({"1.8.0_472, Java 8 is too old", "11.0.2, Java 11 is too old"})
  void refusesAnOldJavaBeforeBuilding(String version, String cause) throws Exception {
    javaOfVersion(version);
    start().await().assertRefusal(cause);
    assertThat(project.resolve("builds")).doesNotExist();
  }

  @Test
  void nativeBuildsTheProfileOnceAndIsNotPassedOn() throws Exception {
    standIn(
        "mvn",
        "echo $* >> builds; mkdir -p target; case $* in *-Pnative*) echo kvbench-go.lib;; esac > target/benchmarks.jar");
    standIn("toolchains", "exit 0");
    Files.move(bin.resolve("toolchains"), project.resolve("src/main/build-native.sh"));
    start().await().assertSuccess();
    assertThat(start("--native", "benchmark").await().out()).endsWith(".jar|benchmark|");
    start("--native").await().assertSuccess();
    assertThat(Files.readAllLines(project.resolve("builds")))
        .extracting(flags -> flags.contains("-Pnative"))
        .containsExactly(false, true);
  }

  @Test
  void aMissingToolchainIsNamedAndCostsNoJar() throws Exception {
    for (String file : List.of("build-native.sh", "rust/Cargo.toml", "go/go.mod")) {
      Path copy = project.resolve("src/main").resolve(file);
      Files.createDirectories(copy.getParent());
      Files.copy(Path.of("src/main", file), copy, StandardCopyOption.COPY_ATTRIBUTES);
    }
    start().await().assertSuccess();
    standIn("cargo", "echo cargo 1.63.0");
    start("--native").await().assertRefusal("need cargo 1.90 or later");
    standIn("cargo", "echo cargo 1.100.0");
    standIn("go", "exit 127");
    start("--native").await().assertRefusal("need Go 1.");
    assertThat(project.resolve("target/benchmarks.jar")).exists();
  }

  private Shell.Running start(String... args) throws IOException {
    ProcessBuilder script =
        new ProcessBuilder(Lists.asList(project.resolve("run-bench.sh").toString(), args));
    script.environment().put("JAVA_HOME", bin.getParent().toString());
    script
        .environment()
        .merge("PATH", bin.toString(), (path, first) -> first + File.pathSeparator + path);
    return shell.start(script);
  }

  private int builds() throws IOException {
    return Files.readAllLines(project.resolve("builds")).size();
  }

  private void javaOfVersion(String version) throws IOException {
    standIn(
        "java",
        "if [ \"$1\" = -version ]; then echo 'openjdk version \""
            + version
            + "\"' >&2; else printf '%s|' \"$@\"; fi");
  }

  private void standIn(String name, String script) throws IOException {
    assertThat(
            Files.writeString(bin.resolve(name), "#!/bin/sh\n" + script + "\n")
                .toFile()
                .setExecutable(true))
        .isTrue();
  }
}

package dev.kvbench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import dev.kvbench.jmh.ForkFlags;
import dev.kvbench.result.Results;
import dev.kvbench.result.ResultsFile;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Runs commands as a user would, in a folder that is also their temporary folder's parent. */
record Shell(Path folder) {
  static final Path JAR = Path.of("target/benchmarks.jar").toAbsolutePath();
  static final String WITH_PLUGINS =
      JAR + File.pathSeparator + Path.of("target/test-classes").toAbsolutePath();
  static final String JAVA = Path.of(System.getProperty("java.home"), "bin", "java").toString();

  static {
    // The JDK reads java.io.tmpdir once. That must not happen in call(), whose folder is removed.
    try {
      Files.delete(File.createTempFile("kvbench", null).toPath());
      Files.delete(Files.createTempFile("kvbench", null));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  record Exit(int code, String out, String err) {
    void assertSuccess() {
      assertThat(code).as(out + err).isZero();
    }

    void assertRefusal(String cause) {
      assertThat(err).startsWith("kvbench: ").contains(cause).hasLineCount(1);
      assertThat(out).isEmpty();
      assertThat(code).isEqualTo(2);
    }
  }

  /** A command that has been started. */
  record Running(Process process, CompletableFuture<String> out, CompletableFuture<String> err) {
    Exit await() throws InterruptedException {
      if (!process.waitFor(10, TimeUnit.MINUTES)) {
        process.destroyForcibly();
      }
      return new Exit(process.waitFor(), out.join(), err.join());
    }
  }

  Path temp() throws IOException {
    return Files.createDirectories(folder.resolve("temp dir"));
  }

  /** The jar's command line: these words, split at spaces, then whole arguments. */
  List<String> jar(String words, String... more) throws IOException {
    return java(List.of("-jar", JAR.toString()), words, more);
  }

  /** The same with the tests' plug-ins on the class path. */
  List<String> jarWithPlugins(String words) throws IOException {
    List<String> launch = new ArrayList<>(ForkFlags.HARNESS);
    launch.addAll(List.of("-cp", WITH_PLUGINS, Main.class.getName()));
    return java(launch, words);
  }

  Exit run(List<String> command) throws IOException, InterruptedException {
    return start(new ProcessBuilder(command)).await();
  }

  /**
   * Runs a command in this JVM, which saves starting one. It is for commands that start no worker
   * and name their output. Words that name files are taken as relative to the folder.
   */
  Exit call(String words) throws IOException {
    List<String> args = new ArrayList<>();
    for (String word : Splitter.on(' ').split(words)) {
      boolean isFile =
          (!args.isEmpty() && Set.of("--out", "--trace").contains(Iterables.getLast(args)))
              || word.endsWith(".toml")
              || (!args.isEmpty() && Files.exists(folder.resolve(word.replaceFirst("/.*", ""))));
      args.add(isFile ? folder.resolve(word).toString() : word);
    }
    String[] runsBefore = new File("results").list();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    PrintStream realOut = System.out;
    PrintStream realErr = System.err;
    String realTemp = System.setProperty("java.io.tmpdir", temp().toString());
    try {
      System.setOut(new PrintStream(out, true, UTF_8));
      System.setErr(new PrintStream(err, true, UTF_8));
      int code = Main.run(args);
      assertThat(new File("results").list()).containsExactlyInAnyOrder(runsBefore);
      return new Exit(code, relative(out), relative(err));
    } finally {
      System.setOut(realOut);
      System.setErr(realErr);
      System.setProperty("java.io.tmpdir", realTemp);
    }
  }

  private String relative(ByteArrayOutputStream output) {
    return output.toString(UTF_8).replace(folder + File.separator, "").stripTrailing();
  }

  /** Runs it with this script standing in for systemd-run, so that no real cgroup is made. */
  Exit runWithSystemd(String script, List<String> command)
      throws IOException, InterruptedException {
    Path bin = Files.createDirectories(folder.resolve("bin"));
    Path standIn = Files.writeString(bin.resolve("systemd-run"), "#!/bin/sh\n" + script + "\n");
    assertThat(standIn.toFile().setExecutable(true)).isTrue();
    ProcessBuilder builder = new ProcessBuilder(command);
    builder
        .environment()
        .merge("PATH", bin.toString(), (old, first) -> first + File.pathSeparator + old);
    return start(builder).await();
  }

  /** Runs it with {@code disk} a small tmpfs, whose files are then copied to {@code kept}. */
  Exit runOnOwnDisk(String mountOptions, List<String> command)
      throws IOException, InterruptedException {
    Files.createDirectory(folder.resolve("disk"));
    return runWithMount("-t tmpfs -o " + mountOptions + " test disk", "cp -r disk kept", command);
  }

  /** No other process sees the mount. Skips the test where the system allows no such thing. */
  Exit runWithMount(String mount, String afterwards, List<String> command)
      throws IOException, InterruptedException {
    assumeTrue(
        run(List.of("sh", "-c", "unshare -rm mount -n " + mount)).code() == 0,
        "needs a mount namespace");
    String script = "mount -n %s && \"$@\"; code=$?; %s; exit $code".formatted(mount, afterwards);
    List<String> inside = new ArrayList<>(List.of("unshare", "-rm", "sh", "-c", script, "sh"));
    inside.addAll(command);
    return run(inside);
  }

  /** The words that trace a command's calls into the file {@code trace}. CI must have strace. */
  List<String> strace(String calls) throws IOException, InterruptedException {
    assumeTrue(
        System.getenv("CI") != null || run(List.of("sh", "-c", "command -v strace")).code() == 0,
        "needs strace");
    return List.of(
        "strace", "-f", "--seccomp-bpf", "-o", "trace", "-s", "99", "-e", "trace=" + calls);
  }

  Results results(String out) {
    return ResultsFile.read(folder.resolve(out));
  }

  Running start(ProcessBuilder command) throws IOException {
    // Each makes the JVM print a notice of its own.
    command
        .environment()
        .keySet()
        .removeAll(Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
    Process process = command.directory(folder.toFile()).start();
    return new Running(
        process, drain(process.inputReader(UTF_8)), drain(process.errorReader(UTF_8)));
  }

  List<Map<String, String>> csv(String file) throws IOException {
    try (CSVParser rows =
        CSVParser.parse(
            folder.resolve(file), UTF_8, CSVFormat.DEFAULT.builder().setHeader().get())) {
      return rows.stream().map(CSVRecord::toMap).toList();
    }
  }

  private List<String> java(List<String> launch, String words, String... more) throws IOException {
    return ImmutableList.<String>builder()
        .add(JAVA, "-Djava.io.tmpdir=" + temp())
        .addAll(QuickStart.flags())
        .addAll(launch)
        .addAll(Splitter.on(' ').split(words))
        .add(more)
        .build();
  }

  private static CompletableFuture<String> drain(BufferedReader output) {
    return CompletableFuture.supplyAsync(
        () -> output.lines().collect(joining("\n")), task -> new Thread(task).start());
  }
}

package dev.kvbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.result.CellResult;
import dev.kvbench.result.JmhJson;
import dev.kvbench.result.Results;
import dev.kvbench.result.ResultsFile;
import dev.kvbench.study.Cells;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code doctor}, and runs on machines that are not like ours. */
@Tag("slow")
class PlatformIT {
  private static final String WRITES =
      "run --study small-values --keys int --order random --operation write,readKey";

  private Shell shell;

  @BeforeEach
  void enter(@TempDir Path folder) {
    shell = new Shell(folder);
  }

  @Test
  void doctorTriesEveryStoreAndSaysWhyOneDoesNotLoad() throws Exception {
    List<String> command = new ArrayList<>(shell.jar("doctor"));
    // What a JRE has.
    command.add(1, "--limit-modules=java.se,jdk.management,jdk.unsupported");

    Shell.Exit exit = shell.run(command);
    exit.assertSuccess();
    assertThat(exit.out())
        .containsPattern("rocksdb +ok +RocksDB \\d")
        .containsPattern("xodus +ok +on the JVM")
        .containsPattern(
            "chronicle +unsupported +Chronicle Map does not load here: .*no compiler; use a full JDK")
        .containsPattern("badger +unsupported +not built; .*--native")
        .contains("Scratch", "Load", "CPU governor", "Swap", "File limit");
    assertThat(shell.folder().toFile().list()).containsExactly("temp dir");
    assertThat(shell.temp()).isEmptyDirectory();
  }

  @Test
  void aStoreWithNoBuildForThisMachineIsUnsupportedAndTheRunGoesOn() throws Exception {
    Shell.Exit exit =
        shell.run(shell.jarWithPlugins(WRITES + " --store has-no-build-here,mvstore --out out"));
    exit.assertSuccess();
    assertThat(statuses("out")).containsExactly("mvstore ok", "has-no-build-here unsupported");
    assertThat(shell.folder().resolve("out/index.html"))
        .content()
        .contains(
            "no native library that works on",
            System.getProperty("os.arch") + " (UnsatisfiedLinkError: no kvbench-absent);");
  }

  @Test
  void onANoexecDiskNativeStoresAreUnsupportedAndTheOthersRun() throws Exception {
    Shell.Exit exit =
        shell.runOnOwnDisk(
            "size=200m,noexec",
            shell.jar(WRITES + " --store lmdb-lwjgl,leveldb,rocksdb,mvstore --dir disk --out out"));
    exit.assertSuccess();
    assertThat(statuses("out"))
        .containsExactly(
            "lmdb-lwjgl unsupported", "leveldb unsupported", "rocksdb unsupported", "mvstore ok");
    assertThat(exit.out()).contains("mounted noexec; give --dir a folder that is not");
    assertThat(shell.folder().toFile().list())
        .containsExactlyInAnyOrder("disk", "kept", "out", "temp dir");
    assertThat(shell.temp()).isEmptyDirectory();
  }

  @Test
  void withoutProcARunLacksThoseFiguresAndNoOthers() throws Exception {
    // The launcher finds its own libraries through /proc, unless it is told where they are.
    List<String> command =
        new ArrayList<>(
            List.of("env", "LD_LIBRARY_PATH=" + System.getProperty("java.home") + "/lib"));
    command.addAll(shell.jar("run --study live,recovery --store rocksdb --out out"));
    shell.runWithMount("-t tmpfs test /proc", "true", command).assertSuccess();
    assertThat(shell.csv("out/results.csv"))
        .extracting(row -> row.get("metric"))
        .contains("time", "cpu", "disk", "lost")
        .doesNotContain("rss", "written", "files");
  }

  @Test
  void localeTimeZoneAndToolOptionsChangeNoFile() throws Exception {
    String odd =
        "-Duser.language=ar -Duser.country=EG -Duser.language.format=ar -Duser.timezone=Asia/Kathmandu"
            + " -Dfile.encoding=ISO-8859-1 -Dline.separator='\r\n' -Xlog:gc";
    String turkish = "-Duser.language=tr -Duser.country=TR";
    for (String options : List.of(odd, turkish)) {
      String out = options.equals(odd) ? "odd" : "turkish";
      List<String> command = new ArrayList<>(List.of("env", "JAVA_TOOL_OPTIONS=" + options));
      command.addAll(shell.jar(WRITES + " --out " + out));
      shell.run(command).assertSuccess();

      shell.run(shell.jar("report " + out + " --out plain")).assertSuccess();
      Path run = shell.folder().resolve(out);
      Path plain = shell.folder().resolve("plain");
      Results results = shell.results(out);
      ResultsFile.write(results, plain);
      JmhJson.write(results, plain);
      for (String name :
          List.of("results.json", "jmh.json", "results.csv", "report.md", "index.html")) {
        assertThat(run.resolve(name)).hasSameBinaryContentAs(plain.resolve(name));
      }
      assertThat(results.run().startedAt()).matches("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\dZ");
      assertThat(results.cells()).hasSize(2 * Cells.BUILT_IN.size()).allMatch(CellResult::ok);
      Files.delete(plain.resolve("results.json"));
    }
  }

  @Test
  void onWindowsTheJarAndTheScriptRefuseAtOnce() throws Exception {
    List<String> command = new ArrayList<>(shell.jar("run"));
    command.add(1, "-Dos.name=Windows 11");

    shell.run(command).assertRefusal("run it in WSL");
    shell
        .run(
            List.of(
                "env", "OSTYPE=msys", "bash", Path.of("run-bench.sh").toAbsolutePath().toString()))
        .assertRefusal("run it in WSL");
  }

  private List<String> statuses(String out) throws IOException {
    return shell.csv(out + "/results.csv").stream()
        .map(row -> row.get("store") + " " + row.get("status"))
        .distinct()
        .toList();
  }
}

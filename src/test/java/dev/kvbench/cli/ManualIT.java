package dev.kvbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.kvbench.rows.PlainRocksDb;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.text.StringTokenizer;
import org.apache.commons.text.matcher.StringMatcherFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the commands of each page of the manual in their order, with benchmarks as smoketests. */
@Tag("slow")
class ManualIT {
  private static final Path RELEASE = Path.of("src/test/resources/dev/kvbench/release/c6f696c");
  private static final Pattern BLOCK =
      Pattern.compile("^```sh\n(.*?)^```", Pattern.MULTILINE | Pattern.DOTALL);
  private static final Pattern LAUNCHER =
      Pattern.compile("^(\\./run-bench\\.sh( --native)?|java -jar target/benchmarks\\.jar) ");

  /** The flags that make a run long, or that need rounds to judge. */
  private static final String SIZES =
      " --(budget|precision|rounds|entries|seconds|fail-above) \\S+";

  private Shell shell;

  static Stream<Path> pagesWithCommands() throws IOException {
    return ManualTest.pages().stream().filter(page -> !commandsOf(page).isEmpty());
  }

  @BeforeEach
  void addTheFilesThatTheManualNames(@TempDir Path parent) throws Exception {
    Path folder = Files.createDirectory(parent.resolve("kvbench"));
    shell = new Shell(folder);
    Files.writeString(
        folder.resolve("orders.jsonl"), "{\"id\":\"a\",\"total\":1}\n{\"id\":\"b\",\"total\":2}\n");
    Files.writeString(
        folder.resolve("OPTIONS-000007"),
        "[Version]\nrocksdb_version=9.0.0\n[DBOptions]\nmax_background_jobs=3\n[CFOptions \"default\"]\nwrite_buffer_size=33554432\n");
    PlainRocksDb.fill(folder.resolve("proddb"), new ArrayList<>()).close();
    Files.copy(RELEASE.resolve("trace.csv"), folder.resolve("trace.csv"));
    FileUtils.copyFileToDirectory(
        RELEASE.resolve("logmap-1.jar").toFile(), parent.resolve("logmap/target").toFile());
    for (String run : List.of("BASE", "NEW", "results/reference")) {
      FileUtils.copyDirectory(RELEASE.resolve("runs/bulk").toFile(), folder.resolve(run).toFile());
    }
  }

  @ParameterizedTest
  @MethodSource("pagesWithCommands")
  void everyCommandWorks(Path page) throws Exception {
    for (String command : commandsOf(page)) {
      List<String> sides = Splitter.on(" > ").splitToList(command);
      String words = sides.get(0).replaceFirst("^(smoketest|benchmark)", "run --mode $1");
      Shell.Exit exit;
      if (words.matches("(run|tune) .*")) {
        exit = planAndSmoketest(words.replace(" --dry-run", ""), words.contains("--dry-run"));
      } else if (words.matches("(studies|merge|report) .*")) {
        exit = shell.call(words);
      } else {
        exit = shell.run(jar(words.matches("[A-Z].*") ? words + " -wi 0 -i 1 -r 1ms" : words));
      }

      assertThat(exit.code()).as(command + "\n" + exit).isZero();
      assertThat(exit.out()).isNotBlank();
      if (sides.size() > 1) {
        Files.writeString(shell.folder().resolve(sides.get(1)), exit.out());
      }
    }
  }

  /** A search has no smoketest, so it is only planned. */
  private Shell.Exit planAndSmoketest(String words, boolean onlyPlan) throws Exception {
    if (onlyPlan || words.startsWith("tune")) {
      return shell.call(words.replace("'", "") + " --dry-run");
    }
    String small = words.replace("--mode benchmark", "--mode smoketest").replaceAll(SIZES, "");
    // Other tests run all stores and the default studies.
    String store = words.contains("--store") ? "" : " --store mvstore";
    String study =
        words.equals("run --mode smoketest") ? " --study batch-size --store sqlite" : store;
    return shell.run(jar(small + study));
  }

  private List<String> jar(String words) throws IOException {
    List<String> split =
        new StringTokenizer(
                words,
                StringMatcherFactory.INSTANCE.spaceMatcher(),
                StringMatcherFactory.INSTANCE.singleQuoteMatcher())
            .getTokenList();
    return shell.jar(split.get(0), split.stream().skip(1).toArray(String[]::new));
  }

  /** What follows the launcher, in each line of the page's shell blocks that starts kvbench. */
  private static List<String> commandsOf(Path page) {
    try {
      return BLOCK
          .matcher(Files.readString(page))
          .results()
          .flatMap(block -> block.group(1).replaceAll(" \\\\\n +", " ").lines())
          .filter(LAUNCHER.asPredicate())
          .map(line -> LAUNCHER.matcher(line).replaceFirst("").replaceFirst(" +#.*", ""))
          // PlatformIT runs it, which starts a JVM for every store.
          .filter(words -> !words.equals("doctor"))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

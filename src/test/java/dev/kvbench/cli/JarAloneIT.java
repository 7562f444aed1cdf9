package dev.kvbench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** kvbench in a folder that is no checkout. */
class JarAloneIT {
  private static final String SMALL =
      " smoketest --study small-values --keys int --order random --operation write --store mvstore --out first";
  private static final Pattern NEXT = Pattern.compile("For that, run: (.*)");

  private Shell shell;

  @BeforeEach
  void copyTheJar(@TempDir Path folder) throws IOException {
    shell = new Shell(folder);
    Files.copy(Shell.JAR, folder.resolve("my $kv.jar"));
  }

  @Test
  void theJarPrintsCommandsThatWorkThereAndSavesOneWithNoPath() throws Exception {
    String next = nextCommandOf(Shell.JAVA + " -jar 'my $kv.jar'" + SMALL);

    assertThat(next).contains("java -jar 'my $kv.jar' benchmark --study small-values");
    assertThat(sh(next + " --dry-run").out()).startsWith("kvbench benchmark: 1 measurement");
    assertThat(shell.results("first").run().command()).startsWith("./run-bench.sh smoketest ");
    for (String file : List.of("first/report.md", "first/index.html")) {
      assertThat(shell.folder().resolve(file))
          .content(UTF_8)
          .contains("my $kv.jar")
          .doesNotContain("run-bench.sh");
    }
  }

  @Test
  void theScriptPrintsItsOwnPath() throws Exception {
    Files.createSymbolicLink(
        shell.folder().resolve("kv"), Path.of("run-bench.sh").toAbsolutePath());

    String next = nextCommandOf("bash kv" + SMALL);

    assertThat(next).startsWith("./kv benchmark ");
    sh(next + " --dry-run").assertSuccess();
  }

  @Test
  void aJarWithoutTheNativeStoresRefusesThem() throws Exception {
    sh(Shell.JAVA + " -jar 'my $kv.jar' --native smoketest")
        .assertRefusal("this jar lacks the native stores");
  }

  @Test
  void theManualsShortestPathToAPlugInWorks() throws Exception {
    FileUtils.copyDirectory(new File("docs/examples/logmap"), shell.folder().toFile());
    Files.copy(Shell.JAR, shell.folder().resolve("benchmarks.jar"));
    String page = Files.readString(Path.of("docs/adding-a-store.md"));
    String commands = StringUtils.substringBetween(page, "```sh\n", "```");

    Shell.Exit exit =
        sh("set -e; PATH='%s':$PATH\n%s".formatted(Path.of(Shell.JAVA).getParent(), commands));

    exit.assertSuccess();
    assertThat(exit.out()).contains(StringUtils.substringBetween(page, "\nlogmap: ", "\n"));
  }

  @Test
  void theBuildMakesTheJavadocThatTheManualLinks() {
    Path javadoc = Path.of("target/reports/apidocs/index.html");

    assertThat(Path.of("docs/adding-a-store.md")).content(UTF_8).contains("(../" + javadoc + ")");
    assertThat(javadoc).content(UTF_8).contains("dev.kvbench.store");
  }

  private String nextCommandOf(String line) throws Exception {
    Shell.Exit exit = sh(line);
    exit.assertSuccess();
    return NEXT.matcher(exit.out()).results().findFirst().orElseThrow().group(1);
  }

  private Shell.Exit sh(String line) throws Exception {
    return shell.run(List.of("sh", "-c", line));
  }
}

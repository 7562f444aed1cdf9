package dev.kvbench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The script of {@code action.yml}, started from another folder with the variables that it names.
 */
class ActionIT {
  private static final Pattern DEFAULT =
      Pattern.compile("(?m)^  ([\\w-]+):\n    description: .*\n    default: (.*)");
  private static final Pattern VARIABLE =
      Pattern.compile("(\\w+): \\$\\{\\{ inputs\\.([\\w-]+) }}");
  private static final Pattern SCRIPT = Pattern.compile("run: '(.*)'");

  private Shell shell;
  private Path summary;

  @BeforeEach
  void enter(@TempDir Path folder) {
    shell = new Shell(folder);
    summary = folder.resolve("summary.md");
  }

  @Test
  @Tag("slow")
  void aLargerStoreFailsTheJobWithTheAnswerInItsSummary() throws Exception {
    // LMDB's files are half as large again, however fast the machine is.
    Shell.Exit exit =
        gate(
            Map.of(
                "base",
                "mvstore",
                "candidate",
                "lmdb-agrona",
                "budget",
                "1m",
                "flags",
                "--study small-values --keys 'bytes32' --order random\n--operation write --entries 20k"));

    assertThat(exit.code()).as(exit.toString()).isEqualTo(1);
    assertThat(summary).content(UTF_8).startsWith("# kvbench report").contains("Regressed");
    String folder =
        Files.readString(shell.folder().resolve("output")).strip().replaceFirst("^folder=", "");
    assertThat(Path.of(folder, "index.html")).exists();
  }

  @Test
  void anUnchangedVersionPassesUnmeasured() throws Exception {
    gate(Map.of("base", "rocksdb@9.11.2", "candidate", "rocksdb@9.11.2")).assertSuccess();

    assertThat(summary)
        .content(UTF_8)
        .contains("    Both builds are rocksdb@9.11.2, so nothing was measured.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      base | "" | the input base is empty
      flags | --slo 'p99<1ms | a quote that is not closed
      flags | --study "$(touch>ran)" | $(touch>ran)
      candidate | roksdb | roksdb
      """)
  void badInputIsRefusedInTheSummaryToo(String input, String value, String cause) throws Exception {
    Map<String, String> inputs = new HashMap<>(Map.of("base", "mvstore", "candidate", "mapdb"));
    inputs.put(input, value);

    Shell.Exit exit = gate(inputs);

    assertThat(exit.code()).isEqualTo(2);
    assertThat(exit.out() + exit.err()).startsWith("kvbench: ").contains(cause).hasLineCount(1);
    assertThat(summary).content(UTF_8).contains("\n    kvbench: ", cause);
    assertThat(shell.folder().resolve("ran")).doesNotExist();
  }

  private Shell.Exit gate(Map<String, String> given) throws IOException, InterruptedException {
    String action = Files.readString(Path.of("action.yml"));
    Map<String, String> inputs = new HashMap<>(given);
    DEFAULT
        .matcher(action)
        .results()
        .forEach(input -> inputs.putIfAbsent(input.group(1), input.group(2)));
    ProcessBuilder step =
        new ProcessBuilder(
            "bash", "-c", SCRIPT.matcher(action).results().findFirst().orElseThrow().group(1));
    Map<String, String> variables = step.environment();
    VARIABLE
        .matcher(action)
        .results()
        .forEach(variable -> variables.put(variable.group(1), inputs.get(variable.group(2))));
    variables.put("GITHUB_ACTION_PATH", Path.of("").toAbsolutePath().toString());
    variables.put("GITHUB_STEP_SUMMARY", summary.toString());
    variables.put("GITHUB_OUTPUT", shell.folder().resolve("output").toString());
    variables.put("RUNNER_TEMP", shell.temp().toString());
    return shell.start(step).await();
  }
}

package dev.kvbench.run.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Where a worker's output and its JVM's crash report go. Either may show keys and values: in a
 * library's message, or in a dump of registers. So a worker that holds a user's data writes them to
 * scratch, and only their stack frames and the names of their errors are saved.
 *
 * @param output the file that the worker writes to; a crash report goes beside it
 * @param saved the log in the run's folder
 */
record WorkerLog(Path output, Path saved) {
  private static final String NOTICE =
      "# This worker held your data, so only its stack frames and the names of its errors are kept.";
  private static final Pattern SAFE_OUTPUT =
      Pattern.compile(
          String.join(
              "|",
              "^\\t+(at )?[\\w$./@<>-]+\\([\\w$. ]+(:\\d+)?\\)$",
              "^(Caused by: |\\t+Suppressed: )?([a-z]\\w*\\.)+[\\w$]*(Exception|Error)\\b",
              "^Thread(?=\\[)",
              "^#  SIG[A-Z]+"));
  private static final Pattern SAFE_OF_A_CRASH =
      Pattern.compile(
          "(?m)^#  SIG[A-Z]+|^# (JRE version|Java VM):.*|^(Native|Java) frames:.*(\\n.+)*+");

  /** An address that a crash jumped to may be made of the data's bytes. */
  private static final Pattern ADDRESS = Pattern.compile("0x\\p{XDigit}{8,}");

  static WorkerLog whole(Path saved) {
    return new WorkerLog(saved, saved);
  }

  /** The JVM flag that puts a crash report beside the output. */
  String crashFlag() {
    return "-XX:ErrorFile="
        + String.valueOf(output.getParent()).replace("%", "%%")
        + "/crash-%p.log";
  }

  /** Call it once, when the worker has ended. */
  void save(long pid) {
    if (output.equals(saved)) {
      return;
    }
    String crash = "crash-" + pid + ".log";
    try (Stream<String> lines = Files.lines(output, ISO_8859_1)) {
      append(saved, lines.flatMap(line -> SAFE_OUTPUT.matcher(line).results()));
      if (Files.exists(output.resolveSibling(crash))) {
        String report = Files.readString(output.resolveSibling(crash), ISO_8859_1);
        append(saved.resolveSibling(crash), SAFE_OF_A_CRASH.matcher(report).results());
      }
    } catch (IOException diskFullOrFolderGone) {
      // That may cost the log, but not the run.
    }
  }

  private static void append(Path file, Stream<MatchResult> safe) throws IOException {
    List<String> lines =
        Stream.concat(
                Stream.of(NOTICE),
                safe.map(part -> ADDRESS.matcher(part.group()).replaceAll("0x...")))
            .toList();
    Files.write(file, lines, ISO_8859_1, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
  }
}

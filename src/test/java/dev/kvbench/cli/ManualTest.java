package dev.kvbench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Setting;
import dev.kvbench.spec.Settings;
import dev.kvbench.study.Cells;
import dev.kvbench.study.Studies;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

/** The parts of the manual that can be checked without running it. */
class ManualTest {
  private static final Pattern LINK = Pattern.compile("]\\((?!http)([^)#]*)(?:#([^)]*))?\\)");

  static List<Path> pages() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("docs"))) {
      return Stream.concat(
              Stream.of(Path.of("README.md"), Path.of("CHANGELOG.md")),
              files.filter(file -> file.toString().endsWith(".md")).sorted())
          .toList();
    }
  }

  @Test
  void itHasTheTableOfFlags() throws IOException {
    Set<String> elsewhere =
        Settings.withFlags().stream().map(Setting::flagName).collect(Collectors.toSet());

    assertHasRows(
        "docs/command-line.md",
        new CommandLine(new RunCommand())
            .getCommandSpec().options().stream()
                .filter(flag -> !elsewhere.contains(flag.longestName()))
                .map(
                    flag ->
                        "| `%s` | %s |"
                            .formatted(flag.longestName(), String.join(" ", flag.description()))));
  }

  @Test
  void itHasTheTableOfSettings() throws IOException {
    assertHasRows(
        "docs/studies.md",
        Settings.all().stream()
            .map(
                setting ->
                    "| `%s` | %s | %s | %s |"
                        .formatted(
                            setting.name(),
                            setting.flag() == null ? "" : "`" + setting.flagName() + "`",
                            setting.fallback(),
                            setting.help())));
  }

  @Test
  void itNamesEveryStudyStoreAndMetric() throws IOException {
    assertThat(Path.of("docs/studies.md"))
        .content(UTF_8)
        .contains(Lists.transform(Studies.NAMES, name -> "`" + name + "`"));
    assertThat(Path.of("docs/stores.md"))
        .content(UTF_8)
        .contains(Lists.transform(Cells.BUILT_IN, store -> "`" + store.id() + "`"));
    assertThat(Path.of("docs/result-files.md"))
        .content(UTF_8)
        .contains(Stream.of(Metric.values()).map(metric -> "`" + metric + "`").toList());
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everyLinkLeadsToAFileAndAHeading(Path page) throws IOException {
    for (MatchResult link : LINK.matcher(Files.readString(page)).results().toList()) {
      Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
      if (target.normalize().startsWith("target")) {
        // The build makes it after these tests. JarAloneIT checks it.
        continue;
      }
      assertThat(target).exists();
      if (link.group(2) != null) {
        assertThat(anchorsOf(target)).as(link.group()).contains(link.group(2));
      }
    }
  }

  private static List<String> anchorsOf(Path page) throws IOException {
    return Files.readAllLines(page).stream()
        .filter(line -> line.startsWith("#"))
        .map(
            heading ->
                heading.toLowerCase(Locale.ROOT).replaceAll("^#+ |[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  private static void assertHasRows(String page, Stream<String> rows) throws IOException {
    String table = rows.collect(joining("\n", "", "\n"));
    assertThat(Files.readString(Path.of(page)))
        .withFailMessage("%s must have these rows:%n%s", page, table)
        .contains(table);
  }
}

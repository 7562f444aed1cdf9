package dev.kvbench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Lists;
import dev.kvbench.answer.ComparisonJson;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.report.ReportFiles;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Format2Layout;
import dev.kvbench.result.Results;
import dev.kvbench.result.ResultsFile;
import dev.kvbench.result.Sample;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Operation;
import dev.kvbench.store.Providers;
import dev.kvbench.study.Cells;
import dev.kvbench.study.EntryCount;
import dev.kvbench.study.Overrides;
import dev.kvbench.study.Sizing;
import dev.kvbench.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What a release saved and documented still works. The fixtures were made by that release, and its
 * plug-in was compiled against its jar. Never edit them.
 */
class CompatibilityIT {
  private static final Path FIXTURES =
      Path.of("src/test/resources/dev/kvbench/release").toAbsolutePath();
  private static final Path RELEASE = FIXTURES.resolve("c6f696c");
  private static final Path FORMAT_2 = FIXTURES.resolve("dbd6250");
  private static final String PLUG_IN = " --plugin ../logmap/target/logmap-1.jar";

  /** A run that needs no shell and no plug-in is planned in this JVM, which saves starting one. */
  private static final Pattern PLAIN_RUN =
      Pattern.compile(
          "\\./run-bench\\.sh (?:--native )?((?:smoketest|benchmark)(?!.*--(?:plugin|dry-run))[\\w ,.-]*)");

  private static final Map<String, String> LABELS =
      Map.of(
          "LMDB DB",
          "LMDB (lmdbjava with Agrona)",
          "LMDB BB",
          "LMDB (lmdbjava with ByteBuffer)",
          "LMDB JNI",
          "LMDB (lmdbjni)",
          "LMDB JGL",
          "LMDB (LWJGL)",
          "Chronicle",
          "Chronicle Map");

  private Shell shell;

  @BeforeEach
  void copyFixtures(@TempDir Path parent) throws IOException {
    shell = new Shell(parent.resolve("kvbench"));
    FileUtils.copyDirectory(RELEASE.toFile(), shell.folder().toFile());
    FileUtils.copyFileToDirectory(
        RELEASE.resolve("logmap-1.jar").toFile(), parent.resolve("logmap/target").toFile());
    Files.createDirectory(shell.folder().resolve("results"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "bulk",
        "traffic",
        "trace",
        "recovery",
        "half-finished",
        "shard-1",
        "shard-3",
        "every-key",
        "reference"
      })
  void aSavedRunOpensWholeAndGivesTheSameCsv(String name) throws IOException {
    Path run = shell.folder().resolve("runs").resolve(name);
    Path out = shell.folder().resolve("out");

    Path report = ReportFiles.rewrite(run, out);

    assertThat(out.resolve("results.csv")).hasSameBinaryContentAs(run.resolve("results.csv"));
    assertThat(run.resolve(ResultsFile.NAME))
        .hasSameBinaryContentAs(RELEASE.resolve("runs").resolve(name).resolve(ResultsFile.NAME));
    Results results = ResultsFile.read(run);
    for (CellResult result : results.started()) {
      assertThat(report).content(UTF_8).contains(results.store(result.cell().store()).label());
    }
    // The one sentence that the migration corrects, and the labels that it spells out.
    String text =
        Files.readString(run.resolve(ResultsFile.NAME))
            .replace("as a HyperClockCache;", "as block cache;")
            .replaceAll("(?s)MDBX \\(Rust\\)(.*?\"bridge\" : )\"Rust\"", "libmdbx (C)$1\"C\"");
    for (Map.Entry<String, String> label : LABELS.entrySet()) {
      text =
          text.replaceAll(
              "(\"|This is )" + label.getKey() + "(\"| with |\\.)", "$1" + label.getValue() + "$2");
    }
    ObjectNode saved = (ObjectNode) Json.MAPPER.readTree(text);
    saved.remove("formatVersion");
    assertHolds(Format2Layout.of(results), saved, "$");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "bulk",
        "traffic",
        "search",
        "gate",
        "tuning",
        "recovery",
        "merged",
        "reference",
        "half-finished"
      })
  void aRunOfFormat2OpensWholeAndGivesTheSameFigures(String name) throws IOException {
    Path run = FORMAT_2.resolve("runs").resolve(name);
    Path out = shell.folder().resolve("out");

    Path report = ReportFiles.rewrite(run, out);

    assertThat(out.resolve("results.csv")).hasSameBinaryContentAs(run.resolve("results.csv"));
    // Intervals are estimated anew from the saved rounds.
    assertThat(withoutIntervals(out)).isEqualTo(withoutIntervals(run));
    if (Files.exists(run.resolve(ComparisonJson.NAME))) {
      assertThat(gateIn(out)).isEqualTo(gateIn(run));
    }
    Results results = ResultsFile.read(run);
    assertThat(results.started()).isNotEmpty();
    for (CellResult result : results.started()) {
      assertThat(report).content(UTF_8).contains(results.labelOf(result));
    }
    ObjectNode saved =
        (ObjectNode)
            Json.MAPPER.readTree(
                Files.readString(run.resolve(ResultsFile.NAME))
                    .replaceAll(
                        "(?s)MDBX \\(Rust\\)(.*?\"bridge\" : )\"Rust\"", "libmdbx (C)$1\"C\"")
                    .replace("MDBX (Rust)", "libmdbx (C)"));
    saved.remove("formatVersion");
    if (name.equals("half-finished")) {
      // Its journal holds these.
      ((ObjectNode) saved.path("cells").get(0)).remove("conditions");
    }
    assertHolds(Format2Layout.of(results), saved, "$");
  }

  @Test
  @Tag("slow")
  void aRunOfFormat2GoesOnFromItsJournal() throws Exception {
    String run =
        "run --mode benchmark --read 50 --update 50 --entries 1k --seconds 1 --store chronicle";
    Path stopped = shell.folder().resolve("stopped");
    FileUtils.copyDirectory(FORMAT_2.resolve("runs/half-finished").toFile(), stopped.toFile());
    Files.delete(stopped.resolve("results.csv"));
    Files.delete(stopped.resolve("ratios.csv"));
    shell.run(shell.jar("run --read 100 --store mvstore --out here")).assertSuccess();
    Path file = stopped.resolve(ResultsFile.NAME);
    ObjectNode saved = (ObjectNode) Json.MAPPER.readTree(file.toFile());
    Files.writeString(
        file, Json.pretty(saved.putPOJO("environment", shell.results("here").environment())));
    List<Sample> before = shell.results("stopped").cells().get(0).samples();

    shell.run(shell.jar(run + " --rounds 3 --resume --out stopped")).assertSuccess();

    assertThat(before).hasSize(1);
    assertThat(shell.results("stopped").cells().get(0).samples())
        .hasSize(3)
        .startsWith(before.get(0));
  }

  @ParameterizedTest
  @ValueSource(strings = {"traffic", "search", "half-finished"})
  void aStudyFileThatFormat2SavedGivesTheSameCells(String name) throws IOException {
    Path run = FORMAT_2.resolve("runs").resolve(name);

    List<Cell> cells =
        Cells.study(Files.readString(run.resolve("custom.toml")), Cells.CATALOG)
            .cells(
                Lists.transform(Cells.BUILT_IN, StoreFacts::id),
                new Sizing(
                    Mode.BENCHMARK, new EntryCount.ShareOfMemory(8L << 30, 25), 2, Cells.NO_FILES),
                Overrides.NONE);

    Function<Cell, List<Object>> work = cell -> List.of(cell.store(), cell.data(), cell.workload());
    assertThat(cells.stream().map(work))
        .isEqualTo(ResultsFile.read(run).cells().stream().map(CellResult::cell).map(work).toList());
  }

  @Test
  @Tag("slow")
  void aStudyFileWithEveryKeyGivesTheSameCellsAndTheyRun() throws Exception {
    shell.run(shell.jar("run --study every-key.toml --out out")).assertSuccess();

    Results now = shell.results("out");
    Results then = shell.results("runs/every-key");
    assertThat(now.studies()).isEqualTo(then.studies());
    assertThat(now.cells())
        .allMatch(CellResult::ok)
        .extracting(CellResult::cell)
        .isEqualTo(then.cells().stream().map(CellResult::cell).toList());
  }

  @Test
  @Tag("slow")
  void itsPlugInRunsEveryKindOfWork() throws Exception {
    shell
        .run(
            shell.jar(
                "run --study small-values,ycsb,recovery --trace trace.csv --keys int --order random --store logmap --out out"
                    + PLUG_IN))
        .assertSuccess();

    assertThat(shell.results("out").cells())
        .filteredOn(CellResult::ok)
        .extracting(result -> result.cell().operation())
        .contains(
            Operation.WRITE,
            Operation.READ_KEY,
            Operation.READ_SEQ,
            Operation.MIXED,
            Operation.RECOVER);
  }

  @Test
  @Tag("slow")
  void aHalfFinishedRunIsResumedOnItsOwnMachine() throws Exception {
    String run = "run --study churn --operation update --store logmap --seconds 1" + PLUG_IN;
    shell.run(shell.jar(run + " --out here")).assertSuccess();
    Path file = shell.folder().resolve("runs/half-finished").resolve(ResultsFile.NAME);
    ObjectNode saved = (ObjectNode) Json.MAPPER.readTree(file.toFile());
    Files.writeString(
        file, Json.pretty(saved.putPOJO("environment", shell.results("here").environment())));
    List<Sample> before = ResultsFile.read(file).cells().get(0).samples();

    shell.run(shell.jar(run + " --rounds 3 --resume --out runs/half-finished")).assertSuccess();

    assertThat(before).hasSize(1);
    assertThat(ResultsFile.read(file).cells().get(0).samples())
        .hasSize(3)
        .startsWith(before.get(0));
  }

  @Test
  void onlyTheStoresWhoseSetUpHasChangedNeedANewRun() {
    assertThat(unchangedIn(RELEASE, "bulk", "traffic", "trace"))
        .containsExactlyInAnyOrder("lmdb-agrona", "chronicle");
    assertThat(unchangedIn(FORMAT_2, "bulk", "traffic", "recovery"))
        .contains("lmdb-agrona")
        .doesNotContain("rocksdb", "mvstore", "mapdb", "sqlite");
  }

  private static Stream<String> unchangedIn(Path release, String... runs) {
    return Stream.of(runs)
        .flatMap(run -> ResultsFile.read(release.resolve("runs").resolve(run)).stores().stream())
        .filter(
            store ->
                Providers.facts().stream()
                    .anyMatch(
                        now -> now.id().equals(store.id()) && now.revision() == store.revision()))
        .map(StoreFacts::id)
        .distinct();
  }

  @Test
  void flagsThatDoNotSuitOneOfAllStudiesAreRefusedWithItsName() throws Exception {
    Shell.Exit few = shell.call("run --study all --entries 10 --dry-run");
    Shell.Exit plainKeys = shell.call("run --study all --keys int --dry-run");

    assertThat(List.of(few.code(), plainKeys.code())).containsOnly(2);
    assertThat(few.err()).contains("study writers: this traffic needs 16 entries");
    assertThat(plainKeys.err()).contains("study queue: ", "give --keys a template");
  }

  @Test
  void aUsersFileWithTheNameOfAShippedStudyIsGivenByItsPath() throws Exception {
    Files.writeString(
        shell.folder().resolve("soak"),
        "question = 'Is it mine?'\n[[cells]]\noperations = 'write'\nkeys = 'int'\norder = 'random'\nvalueSize = 100\nentries = 1000\n");

    Shell.Exit own = shell.run(shell.jar("run --study ./soak --store mvstore --dry-run"));

    own.assertSuccess();
    assertThat(own.out()).contains(" soak: 1 measurement, 1,000 entries");
  }

  static List<String> commands() throws IOException {
    return Files.readAllLines(RELEASE.resolve("commands.txt"));
  }

  @ParameterizedTest
  @MethodSource("commands")
  @Tag("slow")
  void aCommandLineOfItsManualIsAccepted(String line) throws Exception {
    Matcher plain = PLAIN_RUN.matcher(line);
    Shell.Exit exit =
        plain.matches()
            ? shell.call("run --mode " + plain.group(1) + " --dry-run")
            : inAShell(line);

    exit.assertSuccess();
    assertThat(exit.out()).isNotBlank();
  }

  private static List<String> withoutIntervals(Path run) throws IOException {
    return Lists.transform(
        Files.readAllLines(run.resolve("ratios.csv")), row -> row.replaceFirst("(,[^,]*){3}$", ""));
  }

  private static JsonNode gateIn(Path run) throws IOException {
    return ((ObjectNode) Json.MAPPER.readTree(run.resolve(ComparisonJson.NAME).toFile()))
        .without(List.of("summary", "smallestDetectable"));
  }

  private Shell.Exit inAShell(String line) throws Exception {
    ProcessBuilder command =
        new ProcessBuilder(
            "sh",
            "-ec",
            line.replaceAll("\\./run-bench\\.sh|^java", "sh \"\\$0\""),
            FIXTURES.resolve("stand-in.sh").toString());
    List<String> jar = shell.jar("--help");
    command
        .environment()
        .put("KVBENCH", jar.subList(0, jar.size() - 1).stream().collect(joining("' '", "'", "'")));

    return shell.start(command).await();
  }

  /** A migration may add fields, and elements at the end of a list, but changes no saved value. */
  private static void assertHolds(JsonNode now, JsonNode saved, String where) {
    if (saved.isObject()) {
      saved.forEachEntry((name, value) -> assertHolds(now.path(name), value, where + "." + name));
    } else if (saved.isArray()) {
      for (int place = 0; place < saved.size(); place++) {
        assertHolds(now.path(place), saved.get(place), where + "[" + place + "]");
      }
    } else {
      assertThat(now).as(where).isEqualTo(saved);
    }
  }
}

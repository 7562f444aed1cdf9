package dev.kvbench.report;

import static dev.kvbench.result.SampleRuns.read;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.kvbench.answer.ComparisonJson;
import dev.kvbench.export.RatiosCsv;
import dev.kvbench.report.view.Finding;
import dev.kvbench.report.view.Page;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Merge;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.Results;
import dev.kvbench.result.ResultsFile;
import dev.kvbench.result.SampleRuns;
import dev.kvbench.result.VersionSeries;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.Goal;
import dev.kvbench.spec.KeyType;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Order;
import dev.kvbench.spec.Question;
import dev.kvbench.spec.Tuning;
import dev.kvbench.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a run says of a baseline, of versions and of tuning. */
class UpgradeReportTest {

  private static final CellResult OLD = read("old", 100, 200, 100, 200, 100);

  @TempDir Path folder;

  @Test
  void aSlowerStoreRegressesAndItsChangeIsItsRowOfTheRatios() throws IOException {
    // The baseline is not the first store, and the machine's drift cancels.
    Results run = gated(read("new", 119, 242, 120, 238, 121), OLD);

    JsonNode json = comparisonOf(run);

    assertThat(json.path("verdict").asText()).isEqualTo("regressed");
    assertThat(json.path("threshold").asDouble()).isEqualTo(0.05);
    assertThat(json.path("smallestDetectable").asDouble()).isCloseTo(0.014, within(0.001));
    assertThat(json.path("summary").asText())
        .isEqualTo(
            "Regressed against old, at a threshold of 5%. Worse, and beyond the threshold: readKey time of new +20.0% (+18.8% to +21.2%).");
    assertThat(Files.readAllLines(folder.resolve("ratios.csv")))
        .containsExactly(
            RatiosCsv.HEADER,
            Splitter.on(',')
                .splitToStream(RatiosCsv.HEADER)
                .map(column -> json.at("/changes/0/" + column).asText())
                .collect(joining(",")));
    assertThat(json.at("/changes/0/against").asText()).isEqualTo("old");
  }

  @Test
  void itPassesOnlyWhereTheIntervalLiesUnderTheThreshold() {
    assertThat(answerOf(gated(OLD, read("new", 103, 206, 104, 204, 103))))
        .isEqualTo("Passed: no figure of new is more than 5% worse than old.");
    assertThat(answerOf(gated(OLD, read("new", 90, 230, 110, 180, 104))))
        .startsWith("Inconclusive: ")
        .contains("More rounds");
    assertThat(answerOf(gated(OLD, read("new", 100, 200, 101))))
        .isEqualTo("Inconclusive: the run is unfinished; finish it with --resume.");
  }

  @Test
  void aVersionThatCannotRunIsMissingAndOneThatOnlyTheBaselineCannotRunIsNoRegression()
      throws IOException {
    JsonNode json = comparisonOf(gated(OLD, unsupported("new")));

    assertThat(json.path("verdict").asText()).isEqualTo("regressed");
    assertThat(json.at("/changes/0/verdict").asText()).isEqualTo("missing");
    assertThat(json.at("/changes/0/ratio").isNull()).isTrue();
    assertThat(folder.resolve("report.md"))
        .content(UTF_8)
        .contains("Unsupported: it lacks a class.");
    assertThat(answerOf(gated(unsupported("old"), read("new", 1, 1, 1, 1, 1))))
        .startsWith("Inconclusive: old has no figure");
  }

  @Test
  void aMeanOverCellsShowsARegressionThatNoneShowsAlone() throws IOException {
    List<CellResult> cells = new ArrayList<>();
    List<Double> noise = Lists.newArrayList(0.85, 0.95, 1.0, 1.05, 1.18);
    for (int size = 1; size <= 6; size++) {
      Collections.rotate(noise, 1);
      for (CellResult one :
          List.of(
              read("old", 100, 100, 100, 100, 100),
              read("new", noise.stream().mapToDouble(factor -> 115 * factor).toArray()))) {
        cells.add(
            new CellResult(
                one.cell().withData(one.cell().data().withEntries(1_000L * size)),
                one.conditions(),
                one.samples()));
      }
    }

    JsonNode json = comparisonOf(gated(cells.toArray(CellResult[]::new)));

    assertThat(json.path("changes").findValuesAsText("gate")).containsOnly("inconclusive");
    assertThat(json.path("verdict").asText()).isEqualTo("regressed");
    assertThat(json.path("summary").asText()).endsWith(" in the mean of 6 figures.");
    assertThat(json.at("/overall/0/ratio").asDouble()).isEqualTo(1.15);
  }

  @Test
  void itSaysWhetherAFigureThatIsWorseWasShownToBeBeyondTheThreshold() {
    assertThat(answerOf(gated(OLD, read("new", 104, 212, 107, 216, 110))))
        .contains("Regressed", "Worse, though not shown to be beyond the threshold: readKey time");
    assertThat(answerOf(gated(OLD, read("new", 102, 206, 104, 210, 106))))
        .contains("Inconclusive", "It is shown to be worse");
  }

  @Test
  void aUsersOwnComparisonJsonIsNotReplaced() throws IOException {
    Path own = Files.writeString(folder.resolve(ComparisonJson.NAME), "{}");

    assertThatThrownBy(() -> ReportFiles.write(gated(OLD, unsupported("new")), folder))
        .hasMessageContaining("was not written by kvbench");
    assertThat(own).hasContent("{}");
  }

  @Test
  void theStepAtWhichAChangeCameInIsNamed() {
    Results run =
        SampleRuns.run(
            Mode.BENCHMARK,
            5,
            read("db@3", 141, 283, 140, 282, 142),
            read("db@1", 100, 200, 100, 200, 100),
            read("db@2", 100, 202, 99, 200, 101));

    assertThat(answerOf(withVersions(run, "db@1", "db@2", "db@3")))
        .matches(
            "Over the versions of artifact, some steps got worse: readKey time \\+40\\.8% \\(.*\\) from 2 to 3\\.");
  }

  @Test
  void aSmallRegressionIsNamedBeforeLargeGains() {
    assertThat(answerOnVersions(100, 50, 25, 12, 13.5))
        .startsWith("Over the versions of artifact, some steps got worse: readKey time +12.5% (")
        .contains("from 4 to 5. Better: ");
  }

  @Test
  void noClearChangeSaysWhatItCouldHaveMissed() {
    Results run =
        SampleRuns.run(
            Mode.BENCHMARK,
            5,
            read("db@1", 100, 100, 100, 100, 100),
            read("db@2", 90, 115, 100, 95, 110));

    assertThat(answerOf(withVersions(run, "db@1", "db@2")))
        .matches(
            ".*nothing got clearly worse. A change for the worse of up to \\+1\\d.\\d% could have been missed.");
  }

  @Test
  void aFigureThatNoVerdictCoversIsNamedIfItChangedALot() {
    BiFunction<String, Double, CellResult> withFiles =
        (store, files) ->
            SampleRuns.rounds(
                SampleRuns.cell(store, Operation.READ_KEY),
                read(store, 100, 101, 100, 99, 100).measured().stream()
                    .map(round -> round.with(Metric.FILES, files)));

    assertThat(answerOf(gated(withFiles.apply("old", 12.0), withFiles.apply("new", 60.0))))
        .endsWith(
            "Not judged, but much changed: open files of new in readKey (60, against 12 for old).");
  }

  @Test
  void versionsDoNotLeadARunThatComparesEngines() {
    Results run =
        SampleRuns.run(
            Mode.BENCHMARK,
            2,
            read("db@1", 100, 101),
            read("db@2", 100, 101),
            read("other", 50, 51));

    assertThat(Reports.answers(withVersions(run, "db@1", "db@2")).get(0))
        .startsWith("For lookups, use other");
  }

  private static Results withVersions(Results run, String... ids) {
    return SampleRuns.asking(
        run, new Question.Rank(), List.of(new VersionSeries(List.of(ids), List.of())));
  }

  private static String answerOnVersions(double... nanos) {
    List<String> ids =
        IntStream.rangeClosed(1, nanos.length).mapToObj(version -> "db@" + version).toList();
    CellResult[] cells =
        IntStream.range(0, nanos.length)
            .mapToObj(
                place ->
                    read(
                        ids.get(place),
                        nanos[place],
                        nanos[place] * (1 + 0.001 * place),
                        nanos[place] * (1 - 0.001 * place)))
            .toArray(CellResult[]::new);
    return answerOf(
        SampleRuns.asking(
            SampleRuns.run(Mode.BENCHMARK, 3, cells),
            new Question.Rank(),
            List.of(new VersionSeries(ids, List.of()))));
  }

  @Test
  void theAnswerOnSeveralPairsOfVersionsNamesTheirLibrary() {
    VersionSeries.Compatibility yes = VersionSeries.Compatibility.YES;
    VersionSeries.Compatibility no =
        new VersionSeries.Compatibility(VersionSeries.Kind.NO, "bad format");
    VersionSeries series =
        new VersionSeries(
            List.of("db@1", "db@2", "db@3"),
            List.of(
                new VersionSeries.FileCheck("db@1", "db@2", yes, yes, yes),
                new VersionSeries.FileCheck("db@1", "db@3", yes, no, no),
                new VersionSeries.FileCheck("db@2", "db@3", yes, no, no)));
    Results run =
        SampleRuns.run(Mode.BENCHMARK, 1, read("db@1", 100), read("db@2", 100), read("db@3", 100));

    assertThat(Reports.answers(SampleRuns.asking(run, new Question.Rank(), List.of(series))))
        .contains(
            "Files: of 3 pairs of versions of artifact, 3 can be upgraded, and 1 rolled back after the newer one has written.");
  }

  @Test
  void aMergedRunLeadsWithItsFirstPartAndKeepsTheVersionsApart() {
    DataShape larger = new DataShape(1_000, KeyType.INT, 200, Order.RANDOM);
    List<String> ids = List.of("db@1", "db@2", "db");
    Merge.Source stores =
        new Merge.Source(
            "stores",
            SampleRuns.run(Mode.BENCHMARK, 2, read("db", 100, 101), read("other", 200, 201)));
    Merge.Source versions =
        new Merge.Source(
            "versions",
            SampleRuns.asking(
                SampleRuns.run(
                    Mode.BENCHMARK,
                    2,
                    ids.stream()
                        .map(id -> Cell.bulk("study", id, Operation.READ_KEY, larger, Map.of()))
                        .map(cell -> read(cell, 100, 101))
                        .toArray(CellResult[]::new)),
                new Question.Rank(),
                List.of(new VersionSeries(ids, List.of()))));
    Results merged = Merge.of(List.of(stores, versions), false);

    assertThat(Reports.of(merged).views().get(0).pages())
        .extracting(Page::question)
        .containsExactly("Which store should I use?");
    assertThat(Reports.page(merged, "answers").findings())
        .extracting(Finding::title)
        .containsExactly("artifact: readKey time");
    assertThat(Reports.page(merged, "answers").caveats())
        .contains("Measured in part 2, on A CPU, 2 cores.")
        .doesNotContain("Measured in part 1, on A CPU, 2 cores.");
    assertThat(Reports.of(merged).subtitle()).contains("2 stores and 2 more versions, 2 rounds");
    assertThat(answerOf(Merge.of(List.of(versions, stores), false)))
        .startsWith("Over the versions of artifact,");
  }

  @Test
  void aGainIsClaimedFromTheConfirmationAndNeverFromTheSearch() {
    Map<String, String> winner = Map.of("x", "7");
    Tuning lucky =
        new Tuning(
            Goal.THROUGHPUT,
            "tune",
            2,
            List.of(new Tuning.Trial(winner, 1, 0.5, 0.5, 0, "")),
            winner,
            0,
            "");
    Function<CellResult, String> answer =
        tuned ->
            answerOf(
                SampleRuns.asking(
                    SampleRuns.run(Mode.BENCHMARK, 5, OLD, tuned),
                    new Question.Tune("old", lucky),
                    List.of()));

    assertThat(answer.apply(read("tuned", 95, 205, 101, 190, 100)))
        .startsWith("Keep your settings");
    assertThat(answer.apply(read("tuned", 80, 161, 80, 159, 80)))
        .startsWith(
            "Change this setting of old: x=7. On fresh samples, that changed its time per operation by -20.0% (");
  }

  private static CellResult unsupported(String store) {
    return SampleRuns.rounds(
        SampleRuns.cell(store, Operation.READ_KEY),
        Stream.of(new Outcome.Unsupported("it lacks a class")));
  }

  private static Results gated(CellResult... cells) {
    return SampleRuns.asking(
        SampleRuns.run(Mode.BENCHMARK, 5, cells), new Question.Gate("old", 5, true), List.of());
  }

  private static String answerOf(Results run) {
    return Iterables.getOnlyElement(Reports.answers(run));
  }

  private JsonNode comparisonOf(Results run) throws IOException {
    ResultsFile.write(run, folder);
    ReportFiles.rewrite(folder, folder);
    return Json.MAPPER.readTree(folder.resolve(ComparisonJson.NAME).toFile());
  }
}

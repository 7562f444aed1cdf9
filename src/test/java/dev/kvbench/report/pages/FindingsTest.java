package dev.kvbench.report.pages;

import static dev.kvbench.result.SampleRuns.cell;
import static dev.kvbench.result.SampleRuns.read;
import static dev.kvbench.result.SampleRuns.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.model.Durability;
import dev.kvbench.report.Reports;
import dev.kvbench.report.view.Claim;
import dev.kvbench.report.view.Finding;
import dev.kvbench.report.view.Page;
import dev.kvbench.report.view.RowChart;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Conditions;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.Results;
import dev.kvbench.result.SampleRuns;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.KeyType;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Order;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FindingsTest {
  @Test
  void findingsFlipWhenTheDataDoes() {
    assertThat(findings(read("a", 100, 101, 99), read("b", 310, 312, 308)))
        .containsExactly(
            "a was fastest at 100 ns, 3.10× faster than b (95% interval 3.07× to 3.13×).");
    assertThat(findings(read("a", 310, 312, 308), read("b", 100, 101, 99)))
        .singleElement()
        .asString()
        .startsWith("b was fastest at 100 ns, 3.10× faster than a");
    assertThat(findings(read("a", 100, 101, 99), read("b", 102, 102, 101)))
        .containsExactly("a and b tie in time at about 100 ns, and are at most 1.03× apart.");
    assertThat(findings(read("a", 100, 101, 99), read("b", 60, 300, 150)))
        .containsExactly(
            "a or b may be fastest. a had 100 ns, but the rounds are too noisy to show any difference.");
  }

  @Test
  void aClearLeadOfUnclearSizeGivesOnlyItsLowEnd() {
    // The logs differ by 0.405, and t(0.975, 1) is 12.7.
    assertThat(findings(read("a", 1, 1), read("b", 100, 150)))
        .containsExactly("a was fastest at 1.00 ns, 122× faster than b (at least 9.32×).");
  }

  @Test
  void aLeadIsClaimedOnlyOverThoseItWasShownToBeat() {
    assertThat(
            findings(
                read("near", 90, 200, 120),
                read("first", 100, 101, 99),
                read("mid", 200, 203, 197),
                read("last", 900, 908, 892)))
        .singleElement()
        .asString()
        .startsWith(
            "first was probably fastest, at 100 ns. near was 1.29× behind, but is too noisy to confirm that. mid was 2.00× behind.");
  }

  @Test
  void aStudyOfOptionsLeadsWithTheChangeThatMattersMost() {
    // x costs 2× alone and 8× beside y.
    Results run =
        SampleRuns.run(
            Mode.BENCHMARK,
            3,
            varied(false, false, 100, 110, 90),
            varied(true, false, 200, 221, 179),
            varied(false, true, 100, 110, 90),
            varied(true, true, 800, 878, 722));
    assertThat(Reports.answers(run))
        .containsExactly(
            "Going from x off to on (readKey, y on) multiplied the time by 8.00× for a.");
  }

  @Test
  void theSettingsOfOneStoreKeepTheirOrderAndGetNoWarningOfACorruptionThatTheyMayPrevent() {
    BiFunction<String, Double, CellResult> synced =
        (sync, nanos) ->
            SampleRuns.rounds(
                Cell.bulk(
                        "study",
                        "lmdb-agrona",
                        Operation.WRITE,
                        cell("a", Operation.WRITE).data(),
                        Map.of())
                    .withOptions(Map.of("sync", sync)),
                write("a", nanos, 0, 1).measured().stream().map(Outcome.class::cast));
    Finding chart =
        Reports.study(
                SampleRuns.onRealStores(
                    SampleRuns.run(
                        Mode.BENCHMARK,
                        2,
                        synced.apply("false", 200.0),
                        synced.apply("true", 100.0))))
            .findings()
            .toList()
            .get(1);

    assertThat(Reports.labels(chart)).containsExactly("sync off", "sync on");
    assertThat(chart.claims().get(0).withCaution())
        .isEqualTo("sync on was fastest at 100 ns, 2.00× faster than sync off.");
  }

  @Test
  void anOptionIsNotJudgedOnSettingsThatOnlyOneSideFinished() {
    CellResult failed =
        SampleRuns.rounds(varied(true, true).cell(), Stream.of(new Outcome.Failed("broke")));
    Results run =
        SampleRuns.run(
            Mode.BENCHMARK,
            3,
            varied(false, false, 1, 2, 3),
            varied(true, false, 4, 5, 6),
            varied(false, true, 7, 8, 9),
            failed);
    assertThat(
            new EffectViews(StudyPart.of(run).get(0), StudyPart.TIME).table().orElseThrow().texts())
        .extracting(row -> row.get(0))
        .containsExactlyInAnyOrder("x off to on (readKey, y off)", "y off to on (readKey, x off)");
  }

  @Test
  void aStudyInWhichNothingRanIsNotPresentedAsMeasured() {
    Results run =
        SampleRuns.run(
            Mode.BENCHMARK,
            3,
            SampleRuns.rounds(
                cell("a", Operation.READ_KEY),
                Stream.of(
                    new Outcome.Unsupported(
                        "nothing can cap memory (Failed to connect to bus); give --cgroup"))));
    Page study = Reports.study(run);
    assertThat(study.answers())
        .extracting(Claim::text)
        .containsExactly("Not measured: nothing can cap memory; give --cgroup.");
    assertThat(study.findings()).isEmpty();
    assertThat(Reports.answers(run)).singleElement().asString().startsWith("Nothing was measured.");
  }

  @Test
  void chartsThatStandSideBySideShareAnAxis() {
    Function<Boolean, CellResult> other =
        y ->
            read(
                Cell.bulk(
                        "study",
                        "b",
                        Operation.READ_KEY,
                        cell("b", Operation.READ_KEY).data(),
                        Map.of())
                    .withOptions(varied(true, y, 1).cell().labels()),
                900,
                900,
                900);
    Results run =
        SampleRuns.run(
            Mode.BENCHMARK,
            3,
            varied(true, true, 100, 100, 100),
            varied(true, false, 200, 200, 200),
            other.apply(true),
            other.apply(false));
    assertThat(
            Reports.study(run)
                .findings()
                .skip(1)
                .map(finding -> ((RowChart) finding.chart()).span()))
        .hasSize(2)
        .containsOnly(List.of(100.0, 900.0));
  }

  @Test
  void aSmoketestHasFindingsOnSizeAlone() {
    Results smoketest =
        SampleRuns.run(Mode.SMOKETEST, 2, write("a", 1, 1, 208_000), write("b", 9, 9, 104_000));
    assertThat(Reports.findings(Reports.study(smoketest)))
        .containsExactly(
            "size on disk after bulk load (write): b was smallest at 102 KiB, 2.00× smaller than a.");
  }

  @Test
  void aStepLiesBetweenNeighbouringSizesAndWasteWithoutOneIsStillNamed() {
    Results run =
        SampleRuns.run(
            Mode.SMOKETEST,
            1,
            sized("paged", 96, 100_000),
            sized("paged", 97, 202_000),
            sized("near", 1_996, 2_740_000),
            sized("near", 1_999, 4_106_150),
            sized("wasteful", 96, 137_000),
            sized("wasteful", 97, 138_370),
            sized("wasteful", 196, 410_000));
    assertThat(new SizeSeries(run, run.cells()).findings())
        .extracting(finding -> finding.title() + ": " + finding.claims().get(0).text())
        .containsExactly(
            "paged: Overhead ran from +0.0% to +100.0%. It stepped up at 97 B; the largest step was from +0.0% at 96 B to +100.0% at 97 B.",
            "near: Overhead ran from +37.0% to +105.0%. It stepped up at 1,999 B; the largest step was from +37.0% at 1,996 B to +105.0% at 1,999 B.",
            "wasteful: Overhead ran from +37.0% to +105.0%.");
  }

  @ParameterizedTest
  @CsvSource({"100, 1", "98, 1", "97, 0", "0, 0"})
  void aValueJustPastAPageStepIsPointedOut(int step, int notes) {
    CellResult read = read("a", 1);
    Conditions given =
        new Conditions("", "Engine 1.0", Map.of(), Durability.NONE, 1, 1, 1, step, "", Map.of());
    assertThat(
            Reports.study(
                    SampleRuns.run(
                        Mode.SMOKETEST, 1, new CellResult(read.cell(), given, read.samples())))
                .caveats())
        .filteredOn(
            note ->
                note.equals(
                    "100 B lies just past a page step of a (Engine 1.0): values of up to "
                        + (step - 1)
                        + " B take less room there."))
        .hasSize(notes);
  }

  private static CellResult varied(boolean x, boolean y, double... nanos) {
    Cell plain = cell("a", Operation.READ_KEY);
    return read(
        Cell.bulk(plain.study(), "a", plain.operation(), plain.data(), Map.of())
            .withOptions(Map.of("x", "" + x, "y", "" + y)),
        nanos);
  }

  private static CellResult sized(String store, int valueSize, double disk) {
    Cell cell =
        Cell.bulk(
            "study",
            store,
            Operation.WRITE,
            new DataShape(1_000, KeyType.INT, valueSize, Order.RANDOM),
            Map.of());
    return SampleRuns.rounds(
        cell, Stream.of(SampleRuns.measured(Map.of(Metric.DISK, List.of(disk)))));
  }

  private static List<String> findings(CellResult... cells) {
    return Reports.study(SampleRuns.run(Mode.BENCHMARK, 3, cells))
        .findings()
        .map(finding -> finding.claims().get(0).text())
        .toList();
  }
}

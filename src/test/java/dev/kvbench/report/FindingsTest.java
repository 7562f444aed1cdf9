package dev.kvbench.report;

import static dev.kvbench.result.SampleRuns.cell;
import static dev.kvbench.result.SampleRuns.read;
import static dev.kvbench.result.SampleRuns.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.model.Durability;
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
import dev.kvbench.stats.Estimate;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FindingsTest {
  @Test
  void findingsFlipWhenTheDataDoes() {
    assertThat(findings(read("a", 100, 101, 99), read("b", 310, 312, 308)))
        .singleElement()
        .asString()
        .startsWith("readKey: a was 3.10× faster than b (3.07× to 3.13×)");
    assertThat(findings(read("a", 310, 312, 308), read("b", 100, 101, 99)))
        .singleElement()
        .asString()
        .startsWith("readKey: b was 3.10× faster than a");
    assertThat(findings(read("a", 100, 101, 99), read("b", 102, 102, 101)))
        .containsExactly("readKey: a was equivalent within 5% to b.");
    assertThat(findings(read("a", 100, 101, 99), read("b", 60, 300, 150)))
        .containsExactly("readKey: Inconclusive: any of a and b may be best.");
  }

  @Test
  void aClearLeadOfUnclearSizeGivesOnlyItsLowEnd() {
    // The logs differ by 0.405, and t(0.975, 1) is 12.7.
    assertThat(findings(read("a", 1, 1), read("b", 100, 150)))
        .containsExactly("readKey: a was 122× faster than b (at least 9.32×).");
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
        .matches(
            "readKey: Inconclusive: any of first and near may be best\\. first was 2.00× faster than mid \\(.*\\) and 9.00× faster than last \\(.*\\)\\.");
  }

  @Test
  void anOptionsEffectIsAveragedOverTheOtherOptions() {
    // x costs 2× alone and 8× beside y, so 4× on average; y then costs 2×.
    assertThat(
            findings(
                varied(false, false, 100, 110, 90),
                varied(true, false, 200, 221, 179),
                varied(false, true, 100, 110, 90),
                varied(true, true, 800, 878, 722)))
        .singleElement()
        .asString()
        .startsWith("a readKey: x off was 4.00× faster than x on")
        .contains("y off was 2.00× faster than y on");
  }

  @Test
  void anOptionIsNotJudgedOnSettingsThatOnlyOneSideFinished() {
    CellResult failed =
        SampleRuns.rounds(varied(true, true).cell(), Stream.of(new Outcome.Failed("broke")));
    assertThat(
            findings(
                varied(false, false, 1, 2, 3),
                varied(true, false, 4, 5, 6),
                varied(false, true, 7, 8, 9),
                failed))
        .isEmpty();
  }

  @Test
  void chartsThatStandSideBySideShareAnAxisWideEnoughForEveryInterval() {
    CellResult wide = varied(true, true, 100, 200, 400);
    Cell plain = wide.cell();
    Function<Boolean, CellResult> other =
        y ->
            read(
                Cell.bulk(
                    "study",
                    "b",
                    plain.operation(),
                    plain.data(),
                    varied(true, y, 1).cell().labels()),
                200,
                200,
                200);
    Estimate.Interval interval = wide.totalTime().estimate().interval().orElseThrow();
    assertThat(
            panel(
                    SampleRuns.run(
                        Mode.BENCHMARK,
                        3,
                        wide,
                        varied(true, false, 200, 200, 200),
                        other.apply(true),
                        other.apply(false)))
                .charts())
        .extracting(Chart::span)
        .hasSize(2)
        .containsOnly(List.of(interval.low(), interval.high()));
  }

  @Test
  void aSmoketestHasFindingsOnSizeAlone() {
    Results smoketest =
        SampleRuns.run(
            Mode.SMOKETEST,
            2,
            write("a", 1, 1, 208_000),
            write("b", 9, 9, 104_000),
            write("c", 5, 5, 104_000));
    assertThat(panel(smoketest).findings())
        .containsExactly(
            new Finding(
                "disk", "Against the flat array, sizes were from 1.00× (b and c) to 2.00× (a)."));
  }

  @Test
  void aStepIsOneByteThatGrowsEveryEntry() {
    Results run =
        SampleRuns.run(
            Mode.SMOKETEST,
            1,
            sized("paged", 96, 100_000),
            sized("paged", 97, 202_000),
            sized("flat", 96, 100_000),
            sized("flat", 97, 101_000));
    assertThat(new SizeSeries(run, run.cells()).findings())
        .containsExactly(
            new Finding("paged", "One byte more grew the disk per entry at 97 B (2.00×)."),
            new Finding("flat", "No step: one byte more never cost 5% more disk."));
  }

  @ParameterizedTest
  @CsvSource({"100, 1", "98, 1", "97, 0", "0, 0"})
  void aValueJustPastAPageStepIsPointedOut(int step, int notes) {
    CellResult read = read("a", 1);
    Conditions given =
        new Conditions("", "Engine 1.0", Map.of(), Durability.NONE, 1, 1, 1, step, "", Map.of());
    assertThat(
            panel(
                    SampleRuns.run(
                        Mode.SMOKETEST, 1, new CellResult(read.cell(), given, read.samples())))
                .notes())
        .filteredOn(
            note ->
                note.equals(
                    "100 B lies just past a page step of a (Engine 1.0): values of up to "
                        + (step - 1)
                        + " B take less room there."))
        .hasSize(notes);
  }

  @Test
  void theScoreboardHoldsRatiosToTheBestAndMarksWhatIsNotShownSlower() {
    CellResult unsupported =
        SampleRuns.rounds(
            cell("d", Operation.READ_KEY), Stream.of(new Outcome.Unsupported("cannot")));
    Results run =
        SampleRuns.run(
            Mode.BENCHMARK,
            2,
            read("a", 100, 100.1),
            read("b", 400, 401),
            read("c", 90, 160),
            unsupported,
            read("e", 102, 102.2),
            write("a", 1, 1, 300),
            write("b", 1, 1, 200));
    assertThat(new Report(run).ranking().boards().get(0).table().rows())
        .containsExactly(
            List.of("a", "1.00×", "1.00×", "1.50×"),
            List.of("b", "≈ 1.00×", "4.00×", "1.00×"),
            List.of("c", "not run", "? 1.20×", "not run"),
            List.of("d", "not run", "unsupported", "not run"),
            // With two rounds, the spread of c makes every interval wide.
            List.of("e", "not run", "? 1.02×", "not run"));
  }

  private static CellResult varied(boolean x, boolean y, double... nanos) {
    Cell plain = cell("a", Operation.READ_KEY);
    return read(
        Cell.bulk(
            plain.study(), "a", plain.operation(), plain.data(), Map.of("x", "" + x, "y", "" + y)),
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
    return panel(SampleRuns.run(Mode.BENCHMARK, 3, cells)).findings().stream()
        .map(finding -> finding.subject() + ": " + finding.text())
        .toList();
  }

  private static Panel panel(Results results) {
    return new Report(results).sections().get(0).panels().get(0);
  }
}

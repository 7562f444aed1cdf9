package dev.kvbench.report;

import static dev.kvbench.result.SampleRuns.cell;
import static dev.kvbench.result.SampleRuns.read;
import static dev.kvbench.result.SampleRuns.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.report.view.Ranking;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.Results;
import dev.kvbench.result.SampleRuns;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Operation;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The overview of bulk passes, on figures whose mixes can be worked out by hand. */
class RankingTest {
  @Test
  void aMixAddsTimesAndDoesNotAverageRatios() {
    // The mean of the ratios, weighted 95 to 5, would favour a: it reads twice as fast.
    Results run =
        run(
            2,
            read("a", 100, 100),
            write("a", 10_000, 0, 200_000),
            read("b", 200, 200),
            write("b", 1_000, 0, 400_000));

    assertThat(Reports.answers(run))
        .containsExactly(
            "For a read-heavy cache, use b: it took 240 ns an operation, 2.48× faster than a.",
            "For a write-heavy log, use b: it took 920 ns an operation, 9.79× faster than a.",
            "For size on disk, use a: it took 195 KiB, 2.00× smaller than b.");
  }

  @Test
  void theTableHoldsRatiosToTheBestAndMarksWhatIsNotShownSlower() {
    Results run =
        run(
            2,
            read("a", 100, 100.1),
            read("b", 400, 401),
            read("c", 90, 160),
            unsupported("d", Operation.READ_KEY),
            read("e", 102, 102.2),
            write("a", 1, 1, 300),
            write("b", 1, 1, 200));

    assertThat(ranking(run).table().texts())
        .containsExactly(
            List.of("a", "1.00×", "1.00×", "1.50×"),
            List.of("b", "4.00×", "≈ 1.00×", "1.00×"),
            List.of("c", "? 1.20×", "not run", "not run"),
            List.of("d", "unsupported", "not run", "not run"),
            // With two rounds, the spread of c makes every interval wide.
            List.of("e", "? 1.02×", "not run", "not run"));
  }

  @Test
  void theScansAreOneColumnAndAStoreWithoutThemStaysWithItsReason() {
    Results run =
        run(
            2,
            scan("a", Operation.READ_SEQ, 10),
            scan("a", Operation.READ_CRC, 50),
            scan("b", Operation.READ_SEQ, 40),
            scan("b", Operation.READ_CRC, 50),
            unsupported("hash", Operation.READ_SEQ),
            unsupported("hash", Operation.READ_CRC));

    assertThat(ranking(run).choices())
        .singleElement()
        .satisfies(
            scans ->
                assertThat(scans.matrix().entries())
                    .extracting(
                        entry -> (entry.store() + " " + entry.text() + " " + entry.cause()).strip())
                    .containsExactly(
                        "a 30.0 ns", "b 45.0 ns", "hash unsupported it has no cursor"));
  }

  @Test
  void bindingsOfOneEngineAreOneRivalUnlessOneOfThemBeatsTheOthers() {
    Function<Double, String> answer =
        other ->
            Reports.answers(
                    SampleRuns.onRealStores(
                        run(
                            3,
                            read("lmdb-agrona", 100, 101, 99),
                            read("lmdb-jni", other, other, other),
                            read("rocksdb", 400, 404, 396))))
                .get(0);

    assertThat(answer.apply(101.0))
        .startsWith(
            "For lookups, use LMDB: it took 100 ns an operation, 4.00× faster than RocksDB (");
    assertThat(answer.apply(200.0))
        .startsWith(
            "For lookups, use LMDB (lmdbjava with Agrona): it took 100 ns an operation, 4.00× faster than RocksDB (");
  }

  @Test
  void whereNoStoreHasAMixItsMeasuredOperationLeads() {
    Results run =
        run(
            2,
            unsupported("a", Operation.READ_KEY),
            unsupported("b", Operation.READ_KEY),
            write("a", 100, 0, 1),
            write("b", 200, 0, 1));

    assertThat(ranking(run).choices().get(0).claim().text())
        .isEqualTo("For writes, use a: it took 100 ns an operation, 2.00× faster than b.");
  }

  @Test
  void everySizeOfAStudyIsRanked() {
    Function<String, Cell> larger =
        store ->
            cell(store, Operation.READ_KEY)
                .withData(cell(store, Operation.READ_KEY).data().withEntries(9_000));
    Results run =
        run(
            2,
            read("a", 100, 100),
            read("b", 200, 200),
            read(larger.apply("a"), 900, 900),
            read(larger.apply("b"), 300, 300));

    assertThat(Reports.answers(run))
        .satisfiesExactly(
            small ->
                assertThat(small)
                    .startsWith(
                        "1,000 entries of 100 B, int keys, random order: For lookups, use a"),
            large ->
                assertThat(large)
                    .startsWith(
                        "9,000 entries of 100 B, int keys, random order: For lookups, use b"));
  }

  @Test
  void oneRoundNamesTheRunnersUpAndClaimsNoWin() {
    assertThat(
            Reports.answers(run(1, read("a", 400), read("b", 100), read("c", 300), read("d", 200)))
                .get(0))
        .startsWith(
            "For lookups: In one round, the order was b (100 ns), then d (200 ns), then c (300 ns). One round confirms no lead")
        .doesNotContain("faster");
  }

  @Test
  void aRiskOfTheWinnerAndAStoreThatFailedStandBesideTheClaim() {
    CellResult failed =
        SampleRuns.rounds(
            cell("xodus", Operation.WRITE), Stream.of(new Outcome.Failed("no space left")));
    Results run =
        SampleRuns.onRealStores(
            run(2, write("lmdb-agrona", 100, 0, 1), write("rocksdb", 300, 0, 1), failed));

    assertThat(Reports.of(run).answers().get(0).caution())
        .isEqualTo(
            "A power cut can corrupt LMDB (lmdbjava with Agrona) as set up here. Not ranked: Xodus (failed).");
  }

  @Test
  void aSmoketestSaysOnlyWhetherTheStoresWork() {
    assertThat(Reports.answers(SampleRuns.run(Mode.SMOKETEST, 1, read("a", 200), read("b", 100))))
        .containsExactly("2 of 2 stores worked, with every answer verified.");
  }

  @Test
  void whereEveryStoreFailedNothingIsCalledVerified() {
    CellResult failed =
        SampleRuns.rounds(cell("a", Operation.WRITE), Stream.of(new Outcome.Failed("it crashed")));

    assertThat(Reports.answers(run(1, failed)))
        .containsExactly("No store did all of its work. a failed.");
  }

  private static Ranking ranking(Results run) {
    return (Ranking)
        Reports.page(run, "overview")
            .allBlocks()
            .filter(Ranking.class::isInstance)
            .findFirst()
            .orElseThrow();
  }

  private static CellResult scan(String store, Operation operation, double nanos) {
    return read(cell(store, operation), nanos, nanos);
  }

  private static CellResult unsupported(String store, Operation operation) {
    return SampleRuns.rounds(
        cell(store, operation), Stream.of(new Outcome.Unsupported("it has no cursor")));
  }

  private static Results run(int rounds, CellResult... cells) {
    return SampleRuns.run(Mode.BENCHMARK, rounds, cells);
  }
}

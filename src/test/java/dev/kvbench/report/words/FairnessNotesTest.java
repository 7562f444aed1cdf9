package dev.kvbench.report.words;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.model.Durability;
import dev.kvbench.report.Reports;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Conditions;
import dev.kvbench.result.Results;
import dev.kvbench.result.SampleRuns;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Operation;
import dev.kvbench.study.Cells;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FairnessNotesTest {
  @Test
  void aStoreThatAnOsCrashCanCorruptIsNamedWhereItWrites() {
    CellResult[] writes = {
      SampleRuns.write("lmdb-agrona", 1, 1, 1), SampleRuns.write("rocksdb", 1, 1, 1)
    };
    FairnessNotes notes = new FairnessNotes(onRealStores(writes));

    assertThat(notes.crashRisks(List.of(writes)))
        .contains("can corrupt")
        .endsWith(
            ": LMDB (lmdbjava with Agrona) with unsynced commits (MDB_NOSYNC, by default with MDB_WRITEMAP).");
    assertThat(notes.crashRisks(List.of(SampleRuns.read("lmdb-agrona", 1)))).isEmpty();
  }

  @Test
  void aRunAtCommitSaysWhichStoreIsKnownToLoseCommits() {
    Conditions synced =
        new Conditions("", "", Map.of(), Durability.COMMIT, 1, 1, 1, 0, "", Map.of());
    CellResult[] writes =
        Stream.of(SampleRuns.write("mvstore", 1, 1, 1), SampleRuns.write("rocksdb", 9, 9, 9))
            .map(
                write ->
                    new CellResult(
                        Cell.bulk(
                            "study",
                            write.store(),
                            Operation.WRITE,
                            write.cell().data(),
                            Map.of("durability", "commit")),
                        synced,
                        write.samples()))
            .toArray(CellResult[]::new);
    String warning = "Some crashes are known to lose commits of MVStore.";

    assertThat(Reports.study(onRealStores(writes)).caveats())
        .anyMatch(caveat -> caveat.contains(warning));
    assertThat(Reports.answers(onRealStores(writes))).anyMatch(answer -> answer.contains(warning));
    assertThat(Reports.study(onRealStores(SampleRuns.write("mvstore", 1, 1, 1))).caveats())
        .noneMatch(caveat -> caveat.contains("known to lose"));
  }

  @Test
  void largeValuesAreReadInFullBesideTheTouchAndTheChartSaysWhichIsWhich() {
    for (String study : List.of("medium-values", "large-values")) {
      List<CellResult> cells =
          Cells.shipped(study, "rocksdb").stream().map(cell -> SampleRuns.read(cell, 1)).toList();

      assertThat(cells)
          .extracting(result -> result.cell().operation())
          .contains(Operation.READ_FULL, Operation.READ_CRC);
      assertThat(new FairnessNotes(onRealStores()).touchedValues(cells))
          .endsWith("readFull and readCrc read every byte.");
    }
    assertThat(
            new FairnessNotes(onRealStores()).touchedValues(List.of(SampleRuns.read("rocksdb", 1))))
        .isEmpty();
  }

  @Test
  void cacheBudgetsThatDifferAreStated() {
    assertThat(difference(cached("rocksdb", 64, 64), cached("xodus", 64, 64))).isEmpty();
    assertThat(difference(cached("rocksdb", 64, 64), cached("xodus", 16, 16)))
        .isEqualTo("Cache budgets differ: 64.0 MiB for RocksDB; 16.0 MiB for Xodus.");
    assertThat(difference(cached("rocksdb", 64, 16), cached("xodus", 64, 16)))
        .contains("off the heap may take 64.0 MiB, and one on the heap only 16.0 MiB");
  }

  @Test
  void aRoundThatReadFromStorageIsNotCalledWarm() {
    assertThat(cacheNote(0, 1)).startsWith("Warm page cache.");
    assertThat(cacheNote(0, 187))
        .startsWith("The page cache was not always warm.")
        .contains("times: RocksDB readKey (round 2).");
  }

  private static String cacheNote(double... bytesRead) {
    CellResult plain = SampleRuns.read("rocksdb", 100);
    CellResult result =
        SampleRuns.rounds(
            plain.cell(),
            Arrays.stream(bytesRead)
                .mapToObj(bytes -> plain.measured().get(0).with(Metric.BYTES_READ, bytes)));
    return CacheNote.of(onRealStores(result), List.of(result));
  }

  private static String difference(CellResult... cells) {
    return CacheNote.difference(onRealStores(cells), List.of(cells));
  }

  private static CellResult cached(String store, long mebibytes, long onHeap) {
    return new CellResult(
        SampleRuns.cell(store, Operation.READ_KEY),
        new Conditions(
            "", "", Map.of(), Durability.NONE, 1, mebibytes << 20, onHeap << 20, 0, "", Map.of()),
        List.of());
  }

  private static Results onRealStores(CellResult... cells) {
    return SampleRuns.onRealStores(SampleRuns.run(Mode.BENCHMARK, 2, cells));
  }
}

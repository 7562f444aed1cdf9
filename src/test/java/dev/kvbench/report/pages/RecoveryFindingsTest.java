package dev.kvbench.report.pages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.model.Durability;
import dev.kvbench.question.recovery.Kills;
import dev.kvbench.question.recovery.RecoveryAnswer;
import dev.kvbench.report.view.Table;
import dev.kvbench.report.words.RecoveryWords;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Conditions;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.Results;
import dev.kvbench.result.Sample;
import dev.kvbench.result.SampleRuns;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Slice;
import dev.kvbench.study.Cells;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RecoveryFindingsTest {
  private static final Outcome SHUT =
      new Outcome.Measured(
          Map.of(),
          Map.of(Slice.WHOLE, Map.of(Metric.OPENED, 0.0, Metric.ACKNOWLEDGED, 500.0)),
          Map.of(),
          "bad header");

  @Test
  void oneBadRoundAmongGoodOnesShowsAndFailsTheFilter() {
    RecoveryAnswer recovery =
        survivalOf(
            killed("sound", opened(0, 0, 0), opened(0, 0, 0), opened(0, 0, 2)),
            killed("leaky", opened(0, 0, 0), opened(7, 1, 0), opened(0, 0, 0)),
            killed("shut", opened(0, 0, 0), SHUT, opened(0, 0, 0)));

    assertThat(new RecoveryFindings(recovery).table().texts())
        .containsExactly(
            List.of("sound", "unsynced commits", "3 of 3", "0", "1,500", "0", "2", "1.00 ms"),
            List.of("leaky", "unsynced commits", "3 of 3", "7", "1,500", "1", "0", "1.00 ms"),
            List.of("shut", "unsynced commits", "2 of 3", "0", "1,500", "0", "0", "1.00 ms"));
    assertThat(new RecoveryFindings(recovery).table().rows().get(1).fields())
        .filteredOn(field -> field.tone() == Table.Tone.BAD)
        .extracting(Table.Field::text)
        .containsExactly("7", "1");
    assertThat(new RecoveryFindings(recovery).conclusion().answers().get(0).text())
        .startsWith(
            "When killed with unsynced commits, 1 of 3 stores kept every acknowledged write. leaky with unsynced commits lost 7 acknowledged writes");
    assertThat(new RecoveryWords(recovery).details())
        .containsExactly(
            "leaky with unsynced commits lost 7 acknowledged writes and returned 1 wrong value, which this level should prevent.",
            "shut with unsynced commits did not open, or could not be read, after 1 of 3 kills (bad header), which this level should prevent.",
            "sound with unsynced commits kept a part of some batch, having promised no atomic batches.");
    assertThat(
            Stream.of("sound", "leaky", "shut")
                .filter(
                    store ->
                        new RecoveryWords(recovery)
                            .doubtAbout(store, Durability.PROCESS)
                            .isEmpty()))
        .containsExactly("sound");
  }

  @Test
  void whatWasNotSeenIsNeitherZeroNorAPass() {
    RecoveryAnswer recovery =
        survivalOf(killed("shut", SHUT), killed("broken", new Outcome.Failed("crashed")));
    assertThat(new RecoveryFindings(recovery).table().texts())
        .containsExactly(
            List.of("shut", "unsynced commits", "0 of 1", "-", "500", "-", "-", "-"),
            List.of("broken", "unsynced commits", "failed", "-", "-", "-", "-", "-"));
    assertThat(new RecoveryWords(recovery).doubtAbout("broken", Durability.PROCESS))
        .contains("with unsynced commits it has no result");
    assertThat(new RecoveryWords(recovery).doubtAbout("other", Durability.NONE))
        .contains("with durability off it was not killed");
  }

  @Test
  void eachStoreIsJudgedByItsOwnPromiseAndALossNamesItsSettings() {
    Outcome halfWritten = ((Outcome.Measured) opened(1, 0, 1)).with(Metric.INTERRUPTED, 1);
    Conditions retained =
        new Conditions(
            "",
            "",
            Map.of("retentionTime", "45000"),
            Durability.PROCESS,
            100,
            0,
            0,
            0,
            "",
            Map.of());
    CellResult aged =
        new CellResult(
            Cells.traffic("mvstore", "recover", 1_000, "ageSeconds = 0.1"),
            retained,
            List.of(new Sample(1, halfWritten)));
    CellResult[] cells = {killed("chronicle", halfWritten), aged};
    Results real = SampleRuns.onRealStores(SampleRuns.run(Mode.BENCHMARK, 1, cells));

    assertThat(new RecoveryWords(RecoveryAnswer.of(real, List.of(cells))).details())
        .containsExactly(
            "Chronicle Map with unsynced commits (entry checksums, for recovery) lost 1 acknowledged write, each of which was being overwritten at the kill; it makes no promise for those.",
            "MVStore aged 0.1 s with unsynced commits (commit(), not synced; retentionTime=45000) lost 1 acknowledged write, which this level should prevent.",
            "Chronicle Map with unsynced commits kept a part of some batch, having promised no atomic batches.",
            "MVStore aged 0.1 s with unsynced commits kept only a part of some batch, against a promise of atomic batches.");
  }

  @Test
  void aLossAtAStrongerLevelFailsTheFilterToo() {
    CellResult synced =
        SampleRuns.rounds(
            Cells.traffic("a", "recover", 1_000, "durability = 'commit'"),
            Stream.of(opened(1_100, 0, 0)));
    assertThat(
            new RecoveryWords(survivalOf(killed("a", opened(0, 0, 0)), synced))
                .doubtAbout("a", Durability.PROCESS))
        .contains("with synced commits it lost 1,100 acknowledged writes");
  }

  private static RecoveryAnswer survivalOf(CellResult... cells) {
    return new RecoveryAnswer(
        SampleRuns.run(Mode.BENCHMARK, 3, cells),
        Stream.of(cells).map(Kills::new).toList(),
        List.of());
  }

  private static CellResult killed(String store, Outcome... rounds) {
    return SampleRuns.rounds(
        Cells.traffic(store, "recover", 1_000, "batchSize = 100"), Stream.of(rounds));
  }

  static Outcome opened(double lost, double wrong, double torn) {
    return new Outcome.Measured(
        Map.of(),
        Map.of(
            Slice.WHOLE,
            Map.of(
                Metric.OPENED,
                1.0,
                Metric.ACKNOWLEDGED,
                500.0,
                Metric.FIRST_READ,
                1e6,
                Metric.LOST,
                lost,
                Metric.WRONG,
                wrong,
                Metric.TORN,
                torn)));
  }
}

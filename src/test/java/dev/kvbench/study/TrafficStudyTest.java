package dev.kvbench.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Durability;
import dev.kvbench.spec.Action;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Distribution;
import dev.kvbench.spec.Mix;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Traffic;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrafficStudyTest {
  @Test
  void allIsEveryShippedStudyAndTheDefaultIsTheBulkPasses() {
    assertThat(Studies.named(List.of("all"), Cells.CATALOG)).hasSize(26);
    assertThat(Studies.named(Mode.STUDIES_OF_A_SMOKETEST, Cells.CATALOG))
        .hasSize(6)
        .allMatch(study -> study.charts().isEmpty());
  }

  @Test
  void ycsbHasTheSixCoreWorkloads() {
    Distribution zipfian = Distribution.ZIPFIAN;
    assertThat(Cells.shipped("ycsb", "a"))
        .allMatch(
            cell -> cell.data().valueSize() == 1_000 && Cells.trafficOf(cell).batchSize() == 1)
        .extracting(cell -> Cells.trafficOf(cell).mix())
        .containsExactly(
            new Mix(Map.of(Action.READ, 50.0, Action.UPDATE, 50.0), 0, zipfian, 0, 0, true),
            new Mix(Map.of(Action.READ, 95.0, Action.UPDATE, 5.0), 0, zipfian, 0, 0, true),
            new Mix(Map.of(Action.READ, 100.0), 0, zipfian, 0, 0, false),
            new Mix(
                Map.of(Action.READ, 95.0, Action.INSERT, 5.0), 0, Distribution.LATEST, 0, 0, false),
            new Mix(Map.of(Action.SCAN, 95.0, Action.INSERT, 5.0), 0, zipfian, 1, 100, false),
            new Mix(
                Map.of(Action.READ, 50.0, Action.READ_MODIFY_WRITE, 50.0), 0, zipfian, 0, 0, true));
  }

  @Test
  void trafficLastsTenSecondsAtDurabilityProcessAndLiveSixty() {
    Traffic ranges = Cells.trafficOf(Cells.shipped("ranges", "a").get(0));
    assertThat(ranges.seconds()).isEqualTo(10);
    assertThat(ranges.durability()).isEqualTo(Durability.PROCESS);
    assertThat(Cells.trafficOf(Cells.shipped("live", "a").get(0)).seconds()).isEqualTo(60);
  }

  @Test
  void threadsDoubleUpToTheCoreCountAloneAndBesideAWriter() {
    assertThat(Cells.shipped("threads", "a"))
        .extracting(
            cell -> cell.threads() + (Cells.trafficOf(cell).backgroundRate() > 0 ? "w" : ""))
        .containsExactly("1", "2", "4", "6", "1w", "2w", "4w", "6w");
  }

  @Test
  void memoryPressureSizesItsDataByTheCap() {
    assertThat(Cells.shipped("memory-pressure", "a"))
        .extracting(
            cell -> cell.labelsText() + " " + Math.round(cell.data().flatBytes() / 1048576.0))
        .containsExactly("dataOverCap=0.5 512", "dataOverCap=2 2048", "dataOverCap=8 8192");
  }

  @Test
  void withFixedEntriesItsLabelIsTheTrueRatio() {
    Sizing sizing = new Sizing(Mode.BENCHMARK, new EntryCount.Fixed(100_000), 2, Cells.NO_FILES);
    assertThat(
            Studies.named(List.of("memory-pressure"), Cells.CATALOG)
                .get(0)
                .cells(List.of("a"), sizing, Overrides.NONE))
        .extracting(Cell::labelsText)
        .containsExactly("dataOverCap=0.096");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "mixed | traffic = { read = 90 } | the mix adds up to 90%",
        "mixed | traffic = { raed = 100 } | unknown key 'raed'; did you mean 'read'",
        "mixed | traffic = { read = 100, insert = -1 } | insert cannot be '-1'",
        "readKey | options.distribution = 'zipf' | unknown distribution 'zipf'",
        "update | options.writer = 5 | writer goes beside a mix that only reads",
        "update | threads = 6 | this traffic needs 12 entries",
        "grow | threads = 2 | recorded of one thread only",
        "mixed | traffic.prefixScan = 100 | needs keys with a prefix",
        "mixed | traffic = { insert = 99, deleteRange = 1 } | give --keys a template",
        "mixed | traffic = { delete = 99, deleteRange = 1 } | both take the oldest entries",
        "mixed | traffic = { clients = 'read=100', read = 100 } | clients have their own",
        "mixed | traffic.clients = 'threads=2 raed=100' | did you mean 'read'",
        "mixed | traffic.clients = 'read=60' | the mix adds up to 60%",
        "mixed | traffic.clients = 'read' | give each name one value",
        "readKey | traffic = { distribution = 'hotspot', hotKeys = 100 } | above 0 and below 100",
        "update | options.cache = 'cold' | a cold cache takes reads only",
        "write | options.rate = 5 | write is a bulk pass only",
        "readKey | options.dataOverCap = 2 | set memoryLimit"
      })
  void settingsThatCannotWorkAreRefused(String operation, String lines, String cause) {
    assertThatThrownBy(() -> Cells.of("a", operation, 10, lines))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void clientsHaveOneSpellingAndAddUpToTheThreadsAndTheRate() {
    Cell cell =
        Cells.of(
                "a",
                "mixed",
                100,
                "options.clients = 'Threads=3, read=100%, rate=2k ;write = 40 update=60 rate=500;'")
            .get(0);
    assertThat(cell.labels())
        .containsEntry(
            "clients", "threads=3 read=100 rate=2000; threads=1 insert=40 update=60 rate=500");
    assertThat(List.of(cell.threads(), Cells.trafficOf(cell).writingThreads()))
        .containsExactly(4, 1);
    assertThat(cell.workload().procedure().rate()).isEqualTo(2_500);
  }

  @Test
  void aMixThatShrinksEndsByTheClockOnlyIfItStatesItsSeconds() {
    assertThat(Cells.traffic("a", "mixed", 100, "read = 90, delete = 10").workload().timeLimit())
        .isZero();
    assertThat(
            Cells.traffic("a", "mixed", 100, "read = 90, delete = 10, seconds = 5")
                .workload()
                .timeLimit())
        .isPositive();
    assertThat(Cells.trafficOf(Cells.shipped("time-series", "a").get(0)).finite()).isFalse();
  }
}

package dev.kvbench.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kvbench.model.BadInputException;
import dev.kvbench.spec.Action;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.KeyType;
import dev.kvbench.spec.Mix;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Order;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class YcsbFileTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "A, readproportion=0.5;updateproportion=0.5;requestdistribution=zipfian",
    "B, requestdistribution = zipfian",
    "C, READPROPORTION: 1;updateproportion=0;requestdistribution=Zipfian",
    "D, updateproportion=0;insertproportion=0.05;requestdistribution=latest",
    "E, readproportion=0;updateproportion=0;scanproportion=19;insertproportion=1;maxscanlength=100;requestdistribution=zipfian",
    "F, readproportion=.5;updateproportion=0;readmodifywriteproportion=.5;requestdistribution=zipfian"
  })
  void aCoreWorkloadIsTheShippedOne(String letter, String properties) throws IOException {
    Cell shipped =
        Cells.shipped("ycsb", "xodus").stream()
            .filter(cell -> cell.labelsText().equals("workload=" + letter))
            .findFirst()
            .orElseThrow();
    Cell read = cellOf(study(properties));
    assertThat(Cells.trafficOf(read)).isEqualTo(Cells.trafficOf(shipped));
    assertThat(read.data()).isEqualTo(shipped.data());
  }

  @Test
  void sizesRateTimeAndThreadsAreHonoured() throws IOException {
    Study study =
        study(
            "recordcount=5000;fieldcount=4;fieldlength=50;target=700;maxexecutiontime=30;threadcount=3;updateproportion=0;insertorder=ordered");
    Cell cell = cellOf(study);
    assertThat(cell.data())
        .isEqualTo(new DataShape(5_000, KeyType.parse("bytes23"), 200, Order.SEQUENTIAL));
    assertThat(
            List.of(Cells.trafficOf(cell).rate(), Cells.trafficOf(cell).seconds(), cell.threads()))
        .isEqualTo(List.of(700L, 30.0, 3));
    assertThat(study.origin().warnings()).isEmpty();
  }

  @Test
  void deletesArePartOfTheMixAndGoYcsbNamesItsWorkloadCore() throws IOException {
    Study study =
        study(
            "workload=core;recordcount=9;readproportion=0.5;updateproportion=0.25;deleteproportion=0.25");

    assertThat(Cells.trafficOf(cellOf(study)).mix().percents())
        .isEqualTo(Map.of(Action.READ, 50.0, Action.UPDATE, 25.0, Action.DELETE, 25.0));
    assertThat(study.origin().warnings())
        .singleElement()
        .asString()
        .contains("half of the records are gone");
  }

  @Test
  void aRecordcountOfZeroIsWarnedOfAndAnUnknownShareIsRefused() throws IOException {
    assertThat(study("recordcount=0").origin().warnings())
        .singleElement()
        .asString()
        .contains("no recordcount above 0");
    assertThatThrownBy(() -> study("recordcount=9;multigetproportion=0.3"))
        .hasMessageContaining(
            "line 3: multigetproportion is a kind of operation that kvbench lacks");
  }

  @Test
  void whatIsNotHonouredIsNamed() throws IOException {
    assertThat(
            study("operationcount=9;readallfields=false;threadcount=4;rocksdb.dir=x;table=t")
                .origin()
                .warnings())
        .satisfiesExactlyInAnyOrder(
            warning -> assertThat(warning).contains("operationcount"),
            warning -> assertThat(warning).contains("no recordcount above 0"),
            warning -> assertThat(warning).contains("readallfields"),
            warning -> assertThat(warning).contains("rocksdb.dir, table"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "requestdistribution=sequential | requestdistribution=sequential cannot be honoured",
        "keylength=4 | too short",
        "workload=site.ycsb.workloads.TimeSeriesWorkload | cannot be honoured",
        "readproportoin=1 | did you mean 'readproportion'",
        "readproportion=0,5 | readproportion cannot be '0,5'",
        "fieldlength=1B | give at most"
      })
  void whatWouldBeOtherTrafficIsRefusedWithItsLine(String property, String message) {
    assertThatThrownBy(() -> study("recordcount=10;" + property))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("workload, line 3: ", message);
  }

  @ParameterizedTest
  @CsvSource({
    "requestdistribution=hotspot, 20, 80",
    "requestdistribution=hotspot;hotspotdatafraction=0.1;hotspotopnfraction=0.7, 10, 70",
    "requestdistribution=exponential;exponential.frac=0.5, 50, 95"
  })
  void hotKeysAreHonoured(String properties, double keys, double share) throws IOException {
    Mix mix = Cells.trafficOf(cellOf(study(properties))).mix();
    assertThat(List.of(mix.hotKeys(), mix.hotShare())).containsExactly(keys, share);
  }

  @Test
  void keyLengthsConstantScansAndThreadsThatWriteAreHonoured() throws IOException {
    Cell cell =
        cellOf(
            study(
                "keylength=24;scanproportion=1;maxscanlength=40;scanlengthdistribution=constant;threadcount=4"));
    Mix mix = Cells.trafficOf(cell).mix();
    assertThat(List.of(cell.data().keys().size(), mix.minScan(), mix.maxScan(), cell.threads()))
        .containsExactly(24, 40, 40, 4);
  }

  private Study study(String properties) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("workload"), "\uFEFF# A title\r\n" + properties.replace(";", " \r\n"));
    return Studies.named(List.of(file.toString()), Cells.CATALOG).get(0);
  }

  private static Cell cellOf(Study study) {
    Sizing sizing =
        new Sizing(Mode.BENCHMARK, new EntryCount.ShareOfMemory(8L << 30, 25), 2, Cells.NO_FILES);
    return study.cells(List.of("xodus"), sizing, Overrides.NONE).get(0);
  }
}

package dev.kvbench.engine.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.engine.ConfiguredStore;
import dev.kvbench.engine.bulk.Load;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Metric;
import dev.kvbench.store.Providers;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import dev.kvbench.store.Writer;
import dev.kvbench.study.Cells;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.agrona.MutableDirectBuffer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Damage done by hand to a real store of 100 entries, written in batches of 30. A lap is 200. */
class DamageTest {
  private static final int BATCH = 30;

  private final Cell cell = Cells.traffic("mvstore", "recover", 100, "batchSize = " + BATCH);
  private final WriteSequence writes = WriteSequence.of(cell, BATCH, 1);
  private Store store;

  @BeforeEach
  void load(@TempDir Path folder) throws IOException {
    ConfiguredStore configured = ConfiguredStore.of(Providers.find("mvstore"), cell);
    Load load = new Load(configured, writes.data(), folder);
    load.write();
    load.settle();
    store = configured.open(folder);
  }

  @AfterEach
  void close() {
    store.close();
  }

  @ParameterizedTest(name = "{0} commits acknowledged, {1} writes kept")
  @CsvSource({
    // commits, kept, lost, interrupted, torn
    "3, 90, 0, 0, 0",
    "3, 120, 0, 0, 0",
    "3, 91, 0, 0, 1",
    "3, 119, 0, 0, 1",
    "3, 60, 30, 0, 0",
    "3, 89, 1, 0, 1",
    "3, 0, 90, 0, 0",
    "20, 600, 0, 0, 0",
    "20, 630, 0, 0, 0",
    "20, 610, 0, 0, 1",
    "20, 570, 30, 0, 0",
    "20, 0, 200, 15, 0"
  })
  void aPrefixOfTheWritesIsJudgedByWhatWasAcknowledged(
      long commits, long kept, long lost, long interrupted, long torn) {
    write(kept);
    assertThat(countsAfter(commits)).containsExactly(lost, interrupted, 0L, torn);
  }

  @Test
  void aLoadedEntryThatVanishesIsLost() {
    write(BATCH);
    change(writes.idAt(198), Writer::delete);
    assertThat(countsAfter(1)).containsExactly(1L, 0L, 0L, 0L);
    assertThat(damageAfter(1).ofImage(false)).isEqualTo(Metric.LOST_BETWEEN);
  }

  @Test
  void oneFlippedBitIsAWrongValue() {
    write(BATCH);
    long id = writes.idAt(5);
    change(
        id,
        writer -> {
          MutableDirectBuffer value = writer.value(100);
          writes.data().values().write(id, 1, value);
          value.putByte(50, (byte) (value.getByte(50) ^ 1));
          writer.put();
        });
    assertThat(countsAfter(1)).containsExactly(0L, 0L, 1L, 0L);
    assertThat(damageAfter(1).ofImage(false)).isEqualTo(Metric.WRONG_BYTES);
  }

  @Test
  void writesThatWereNeverBegunAreWrongValues() {
    write(3 * BATCH);
    assertThat(countsAfter(1)).containsExactly(0L, 0L, (long) BATCH, 0L);
  }

  @ParameterizedTest(name = "{0} commits acknowledged, {1} writes kept")
  @CsvSource({
    // commits, kept, with atomic batches, without
    "3, 90, INTACT, INTACT", "3, 120, INTACT, INTACT", "3, 91, LOST_BETWEEN, INTACT",
        "3, 60, LOST_LATEST, LOST_LATEST",
    "3, 61, LOST_BETWEEN, LOST_LATEST", "3, 0, LOST_LATEST, LOST_LATEST",
        "20, 210, LOST_LATEST, LOST_LATEST", "20, 215, LOST_BETWEEN, LOST_LATEST"
  })
  void anImageThatIsAnEarlierStateLostOnlyItsLatest(
      long commits, long kept, Metric atomic, Metric other) {
    write(kept);
    assertThat(List.of(damageAfter(commits).ofImage(true), damageAfter(commits).ofImage(false)))
        .containsExactly(atomic, other);
  }

  @Test
  void aMissingBatchBeforeOneThatWasKeptIsLostInBetween() {
    try (Writer writer = store.writer()) {
      writes.commit(1, writer);
      writes.commit(3, writer);
    }
    assertThat(damageAfter(3).ofImage(false)).isEqualTo(Metric.LOST_BETWEEN);
    assertThat(damageAfter(3).example())
        .matches(
            "The key 0x\\p{XDigit}{64} has an earlier value; its acknowledged value is 0x\\p{XDigit}{200}\\.");
  }

  private List<Long> countsAfter(long commits) {
    Damage damage = damageAfter(commits);
    return List.of(damage.lost(), damage.interrupted(), damage.wrong(), damage.torn());
  }

  private void write(long steps) {
    try (Writer writer = store.writer()) {
      LongStream.range(0, steps).forEach(step -> writes.put(step, writer));
      writer.commit();
    }
  }

  private void change(long id, Consumer<Writer> change) {
    try (Writer writer = store.writer()) {
      writes.data().keys().write(id, writer.key(32));
      change.accept(writer);
      writer.commit();
    }
  }

  private Damage damageAfter(long commits) {
    try (Reader reader = store.reader()) {
      return Damage.in(reader, writes, commits);
    }
  }
}

package dev.kvbench.engine.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.engine.ConfiguredStore;
import dev.kvbench.engine.bulk.Load;
import dev.kvbench.spec.Cell;
import dev.kvbench.store.Providers;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import dev.kvbench.store.Writer;
import dev.kvbench.study.Cells;
import java.io.IOException;
import java.nio.file.Path;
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
    assertThat(damageAfter(commits)).isEqualTo(new Damage(lost, interrupted, 0, torn));
  }

  @Test
  void aLoadedEntryThatVanishesIsLost() {
    write(BATCH);
    change(writes.idAt(198), Writer::delete);
    assertThat(damageAfter(1)).isEqualTo(new Damage(1, 0, 0, 0));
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
    assertThat(damageAfter(1)).isEqualTo(new Damage(0, 0, 1, 0));
  }

  @Test
  void writesThatWereNeverBegunAreWrongValues() {
    write(3 * BATCH);
    assertThat(damageAfter(1)).isEqualTo(new Damage(0, 0, BATCH, 0));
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

package dev.kvbench.engine.bulk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kvbench.data.Generator;
import dev.kvbench.engine.ConfiguredStore;
import dev.kvbench.engine.VerificationException;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.KeyType;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Order;
import dev.kvbench.store.Providers;
import dev.kvbench.store.Store;
import dev.kvbench.store.Writer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ReadChunksTest {
  private static final DataShape SHAPE = new DataShape(10_001, KeyType.INT, 8, Order.RANDOM);

  private final Generator data = Generator.of(SHAPE, 0, 1);
  private final ConfiguredStore configured =
      ConfiguredStore.of(
          Providers.find("mvstore"), Cell.bulk("", "", Operation.WRITE, SHAPE, Map.of()));

  @TempDir Path directory;

  @Test
  void lookupsComeInNearlyEqualChunksThatAddUpToPasses() throws IOException {
    try (Store store = loaded();
        ReadChunks stretches = ReadPass.of(Operation.READ_KEY, data).inChunks(store)) {
      assertThat(LongStream.generate(stretches::next).limit(10))
          .containsExactly(
              1_111L, 1_111L, 1_111L, 1_111L, 1_112L, 1_111L, 1_111L, 1_111L, 1_112L, 1_111L);
    }
  }

  @Test
  void eachChunkIsVerifiedByItself() throws IOException {
    try (Store store = loaded()) {
      try (Writer writer = store.writer()) {
        data.keys().write(data.lookupOrder().rankAt(1_111), writer.key(4));
        writer.delete();
        writer.commit();
      }
      try (ReadChunks stretches = ReadPass.of(Operation.READ_KEY, data).inChunks(store)) {
        assertThat(stretches.next()).isEqualTo(1_111);
        assertThatThrownBy(stretches::next).hasMessageContaining("read 1110 of 1111 entries");
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"READ_SEQ", "READ_REV", "READ_CRC", "READ_XXH64"})
  void aScanGoesOnWhereItStoppedAndThenStartsAgain(Operation scan) throws IOException {
    try (Store store = loaded();
        ReadChunks chunks = ReadPass.of(scan, data).inChunks(store)) {
      assertThat(LongStream.generate(chunks::next).limit(4))
          .containsExactly(4_096L, 4_096L, 1_809L, 4_096L);
    }
  }

  @Test
  void aScanFailsInTheChunkThatLacksAnEntry() throws IOException {
    try (Store store = loaded()) {
      try (Writer writer = store.writer()) {
        data.keys().write(5_000, writer.key(4));
        writer.delete();
        writer.commit();
      }
      try (ReadChunks chunks = ReadPass.of(Operation.READ_SEQ, data).inChunks(store)) {
        assertThat(chunks.next()).isEqualTo(4_096);
        assertThatThrownBy(chunks::next).hasMessageContaining("wrong bytes");
      }
    }
  }

  @Test
  void smallLoadsAreVerifiedAndLeaveNothing() throws IOException {
    assertThat(new SmallLoads(configured, data, directory).take().entries())
        .isEqualTo(100_000 / 12);
    assertThat(directory).isEmptyDirectory();

    ConfiguredStore faulty =
        new ConfiguredStore(Providers.find("drops-an-entry"), configured.config(), 100, 1);
    assertThatThrownBy(new SmallLoads(faulty, data, directory)::take)
        .isInstanceOf(VerificationException.class);
  }

  private Store loaded() throws IOException {
    Load load = new Load(configured, data, directory);
    load.write();
    load.finish();
    return configured.open(directory);
  }
}

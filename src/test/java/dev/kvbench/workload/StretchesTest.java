package dev.kvbench.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kvbench.data.Generator;
import dev.kvbench.model.Cell;
import dev.kvbench.model.DataShape;
import dev.kvbench.model.KeyType;
import dev.kvbench.model.Operation;
import dev.kvbench.model.Order;
import dev.kvbench.store.Providers;
import dev.kvbench.store.Store;
import dev.kvbench.store.Writer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StretchesTest {
  private static final DataShape SHAPE = new DataShape(10_001, KeyType.INT, 8, Order.RANDOM);

  private final Generator data = Generator.of(SHAPE, 0, 1);
  private final Subject subject =
      Subject.of(Providers.find("mvstore"), Cell.bulk("", "", Operation.WRITE, SHAPE, Map.of()));

  @TempDir Path directory;

  @Test
  void lookupsComeInNearlyEqualStretchesThatAddUpToPasses() throws IOException {
    try (Store store = loaded();
        Stretches stretches = ReadPass.of(Operation.READ_KEY, data).inStretches(store)) {
      assertThat(LongStream.generate(stretches::next).limit(4))
          .containsExactly(5_000L, 5_001L, 5_000L, 5_001L);
    }
  }

  @Test
  void eachStretchIsVerifiedByItself() throws IOException {
    try (Store store = loaded()) {
      try (Writer writer = store.writer()) {
        data.keys().write(data.lookupOrder().rankAt(5_000), writer.key(4));
        writer.delete();
        writer.commit();
      }
      try (Stretches stretches = ReadPass.of(Operation.READ_KEY, data).inStretches(store)) {
        assertThat(stretches.next()).isEqualTo(5_000);
        assertThatThrownBy(stretches::next).hasMessageContaining("read 5000 of 5001 entries");
      }
    }
  }

  @Test
  void smallLoadsAreVerifiedAndLeaveNothing() throws IOException {
    assertThat(new SmallLoads(subject, data, directory).take().entries()).isEqualTo(100_000 / 12);
    assertThat(directory).isEmptyDirectory();

    Subject faulty = new Subject(Providers.find("drops-an-entry"), subject.config(), 100);
    assertThatThrownBy(new SmallLoads(faulty, data, directory)::take)
        .isInstanceOf(VerificationException.class);
  }

  private Store loaded() throws IOException {
    Load load = new Load(subject, data, directory);
    load.write();
    load.finish();
    return subject.open(directory);
  }
}

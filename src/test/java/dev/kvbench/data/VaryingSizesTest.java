package dev.kvbench.data;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.math.Stats;
import dev.kvbench.engine.ConfiguredStore;
import dev.kvbench.engine.bulk.Load;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.KeyType;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Order;
import dev.kvbench.spec.ValueSizes;
import dev.kvbench.store.StoreProvider;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class VaryingSizesTest {
  @Test
  void evenAThousandEntriesHaveTheSharesAndTheMeanAskedFor() {
    ValueSizes sizes = ValueSizes.parse("sizes", "100:90, 1k..3k:10%");
    GeneratedValues values = new GeneratedValues(sizes, 0, 1);
    List<Integer> all = LongStream.range(0, 1_000).mapToObj(values::sizeOf).toList();
    assertThat(sizes).hasToString("100:90,1000-3000:10");
    assertThat(all.stream().filter(size -> size == 100).count()).isBetween(899L, 901L);
    assertThat(all).allMatch(size -> size == 100 || (size >= 1_000 && size <= 3_000));
    assertThat(Stats.meanOf(all)).isBetween(287.0, 293.0);
    assertThat(sizes.mean()).isEqualTo(290);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 75})
  void aValueOfAnySizeTellsItsVersionAndShowsAChangedEnd(int compressible) {
    GeneratedValues values =
        new GeneratedValues(ValueSizes.parse("sizes", "8-9000"), compressible, 1);
    for (long id = 0; id < 500; id++) {
      UnsafeBuffer value = new UnsafeBuffer(new byte[values.sizeOf(id)]);
      values.write(id, 3, value);
      assertThat(values.versionOf(id, value)).isEqualTo(3);
      value.byteArray()[value.capacity() - 1]++;
      assertThat(values.versionOf(id, value)).isEqualTo(Values.NO_VERSION);
    }
  }

  @ParameterizedTest
  @MethodSource("dev.kvbench.stores.StoreContractTest#providers")
  void everyStoreTakesAFewValuesFarAboveTheMean(StoreProvider provider, @TempDir Path folder)
      throws IOException {
    DataShape shape =
        DataShape.of(
            5_000, KeyType.INT, ValueSizes.parse("sizes", "8:2499,3000000:1"), Order.RANDOM);
    Cell cell = Cell.bulk("", provider.facts().id(), Operation.WRITE, shape, Map.of());
    Load load = new Load(ConfiguredStore.of(provider, cell), Generator.of(shape, 0, 1), folder);
    load.write();
    assertThat(load.finish().diskBytes()).isGreaterThan(3_000_000);
  }
}

package dev.kvbench.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.KeyType;
import dev.kvbench.spec.Order;
import dev.kvbench.spec.ValueContent;
import dev.kvbench.spec.ValueSizes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.DeflaterOutputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The keys, values and orders that traffic needs beyond a load's. */
class GrowingDataTest {
  @Property(tries = 60, seed = "1")
  void insertedAndAbsentKeysFallBetweenTheLoadedOnes(
      @ForAll @IntRange(min = 1, max = 50) int entries,
      @ForAll @IntRange(min = 1, max = 5) int layers,
      @ForAll @IntRange(max = 3) int type,
      @ForAll long seed) {
    KeyType keys = KeyType.parse(List.of("int", "string", "bytes8", "bytes23").get(type));
    Generator data =
        Generator.withRoom(
            new DataShape(entries, keys, 8, Order.RANDOM),
            ValueContent.random(0),
            seed,
            (long) entries * layers);
    UnsafeBuffer key = new UnsafeBuffer(new byte[keys.size()]);
    List<String> inOrder = new ArrayList<>();
    for (long place = 0; place < (long) entries * layers; place++) {
      long id = place % layers * entries + place / layers;
      data.keys().write(id, key);
      String present = HexFormat.of().formatHex(key.byteArray());
      data.keys().writeAbsent(id, key);
      Stream.of(present, HexFormat.of().formatHex(key.byteArray())).sorted().forEach(inOrder::add);
    }
    assertThat(inOrder).isSorted().doesNotHaveDuplicates();
  }

  @Property(tries = 200, seed = "1")
  void aShuffleCanBeUndone(
      @ForAll @LongRange(min = 1, max = DataShape.MAX_ENTRIES) long entries, @ForAll long seed) {
    AccessOrder order = new AccessOrder.Shuffled(entries, seed);
    long step = Math.floorMod(seed, entries);
    assertThat(order.stepOf(order.rankAt(step))).isEqualTo(step);
  }

  @Property(tries = 300, seed = "1")
  void aValueTellsItsVersionAndItsOwner(
      @ForAll @IntRange(min = 8, max = 9_000) int size,
      @ForAll @IntRange(max = 100) int compressible,
      @ForAll @LongRange(max = GeneratedValues.MAX_VERSION) long version) {
    GeneratedValues values = new GeneratedValues(ValueSizes.of(size), compressible, 1);
    UnsafeBuffer value = new UnsafeBuffer(new byte[size]);
    values.write(5, version, value);
    assertThat(values.versionOf(5, value)).isEqualTo(version);
    assertThat(values.versionOf(6, value)).isEqualTo(Values.NO_VERSION);
    value.putByte(size - 1, (byte) ~value.getByte(size - 1));
    assertThat(values.versionOf(5, value)).isEqualTo(Values.NO_VERSION);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 50, 75})
  void valuesAreAsCompressibleAsStated(int percent) throws IOException {
    GeneratedValues values = new GeneratedValues(ValueSizes.of(1_000), percent, 1);
    UnsafeBuffer value = new UnsafeBuffer(new byte[1_000]);
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (DeflaterOutputStream deflater = new DeflaterOutputStream(packed)) {
      for (int id = 0; id < 200; id++) {
        values.write(id, 0, value);
        deflater.write(value.byteArray());
      }
    }
    assertThat(100 - packed.size() / 2_000.0).isCloseTo(percent, within(2.0));
  }
}

package dev.kvbench.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.KeyType;
import dev.kvbench.spec.Order;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.agrona.concurrent.UnsafeBuffer;
import org.apache.commons.math3.stat.inference.ChiSquareTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GeneratorTest {
  @Provide
  Arbitrary<KeyType> keyTypes() {
    return Arbitraries.of("int", "string", "bytes8", "bytes13", "bytes32").map(KeyType::parse);
  }

  @Property(seed = "1", tries = 500)
  void keysAscendAsUnsignedBytesWithAGapBetweenAtAnyCount(
      @ForAll("keyTypes") KeyType type, @ForAll long size, @ForAll long at, @ForAll long seed) {
    long entries = 2 + Math.floorMod(size, Math.min(type.capacity(), DataShape.MAX_ENTRIES) - 1);
    Generator data = Generator.of(new DataShape(entries, type, 1, Order.SEQUENTIAL), 0, seed);
    for (long rank : List.of(0L, Math.floorMod(at, entries - 1), entries - 2)) {
      BigInteger gap =
          new BigInteger(1, key(data, rank + 1)).subtract(new BigInteger(1, key(data, rank)));
      assertThat(gap).isGreaterThan(BigInteger.ONE);
    }
  }

  @Property(seed = "2")
  void aShuffleVisitsEveryRankOnce(
      @ForAll @IntRange(min = 1, max = 5_000) int entries, @ForAll long seed) {
    Generator data = Generator.of(shape(entries, "int", Order.RANDOM), 0, seed);
    for (AccessOrder order : List.of(data.loadOrder(), data.lookupOrder())) {
      assertThat(LongStream.range(0, entries).map(order::rankAt).sorted().toArray())
          .isEqualTo(LongStream.range(0, entries).toArray());
    }
  }

  @Test
  void intAndStringKeysAreBigEndianAndZeroPadded() {
    assertThat(key(data(1L << 31, "int"), (1L << 31) - 1)).asHexString().isEqualTo("FFFFFFFE");
    assertThat(key(data(1_000, "int"), 129)).asHexString().isEqualTo("00000102");
    assertThat(key(data(30_000_000_000L, "string"), 6_172_839_450L))
        .asString(UTF_8)
        .isEqualTo("0000012345678900");
  }

  @Test
  void hashLikeKeysAreEvenlySpreadInEveryByte() {
    Generator data = data(1 << 16, "bytes32");
    long[][] counts = new long[32][256];
    for (long rank = 0; rank < data.entries(); rank++) {
      byte[] key = key(data, rank);
      for (int at = 0; at < key.length; at++) {
        counts[at][key[at] & 0xFF]++;
      }
    }
    for (long[] byteCounts : counts) {
      assertThat(chanceIfUniform(byteCounts)).isGreaterThan(1e-4);
    }
  }

  @Test
  void bothOrdersHoldTheSameEntriesAndTheSeedDecidesThem() {
    Generator sequential = Generator.of(shape(100, "bytes32", Order.SEQUENTIAL), 0, 1);
    Generator reseeded = Generator.of(sequential.shape(), 0, 2);
    Generator random = data(100, "bytes32");
    assertThat(sequential.loadOrder().rankAt(42)).isEqualTo(42);
    assertThat(key(random, 42)).isEqualTo(key(sequential, 42)).isNotEqualTo(key(reseeded, 42));
    assertThat(value(random, 42))
        .isEqualTo(value(sequential, 42))
        .isNotEqualTo(value(reseeded, 42));
  }

  @ParameterizedTest
  @ValueSource(ints = {50_000, 65_536, 70_001})
  void aLookupSaysNothingOfTheNextOneOrOfTheLoad(int entries) {
    Generator data = data(entries, "int");
    long[] byNextLookup = new long[256];
    long[] byLoad = new long[256];
    for (int step = 1; step < entries; step++) {
      int row = 16 * (int) (data.lookupOrder().rankAt(step) * 16 / entries);
      byNextLookup[row + (int) (data.lookupOrder().rankAt(step - 1) * 16 / entries)]++;
      byLoad[row + (int) (data.loadOrder().rankAt(step) * 16 / entries)]++;
    }
    assertThat(chanceIfUniform(byNextLookup)).isGreaterThan(1e-4);
    assertThat(chanceIfUniform(byLoad)).isGreaterThan(1e-4);
  }

  @Test
  void aTrillionEntriesNeedNoTable() {
    Generator data = data(DataShape.MAX_ENTRIES, "bytes32");
    assertThat(LongStream.range(0, 1_000).map(data.loadOrder()::rankAt).boxed())
        .doesNotHaveDuplicates()
        .allMatch(rank -> rank >= 0 && rank < DataShape.MAX_ENTRIES)
        .anyMatch(rank -> rank > DataShape.MAX_ENTRIES / 2);
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 100, 4_081})
  void valuesDoNotCompress(int size) throws IOException {
    assertThat(compressedShare(new DataShape(1_000, KeyType.INT, size, Order.RANDOM), true))
        .isGreaterThan(0.99);
  }

  @Test
  void valuesCompressWhenAskedTo() throws IOException {
    assertThat(compressedShare(shape(1_000, "int", Order.RANDOM), false)).isLessThan(0.2);
  }

  private static double compressedShare(DataShape shape, boolean incompressible)
      throws IOException {
    Generator data = Generator.of(shape, incompressible ? 0 : 100, 1);
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (DeflaterOutputStream out =
        new DeflaterOutputStream(packed, new Deflater(Deflater.BEST_COMPRESSION))) {
      for (long rank = 0; rank < shape.entries(); rank++) {
        out.write(value(data, rank));
      }
    }
    return (double) packed.size() / (shape.entries() * shape.valueSize());
  }

  private static double chanceIfUniform(long[] counts) {
    double[] even = new double[counts.length];
    Arrays.fill(even, 1);
    return new ChiSquareTest().chiSquareTest(even, counts);
  }

  private static DataShape shape(long entries, String keys, Order order) {
    return new DataShape(entries, KeyType.parse(keys), 100, order);
  }

  private static Generator data(long entries, String keys) {
    return Generator.of(shape(entries, keys, Order.RANDOM), 0, 1);
  }

  private static byte[] key(Generator data, long rank) {
    byte[] key = new byte[data.keys().size()];
    data.keys().write(rank, new UnsafeBuffer(key));
    return key;
  }

  private static byte[] value(Generator data, long rank) {
    byte[] value = new byte[data.values().sizeOf(rank)];
    data.values().write(rank, 0, new UnsafeBuffer(value));
    return value;
  }
}

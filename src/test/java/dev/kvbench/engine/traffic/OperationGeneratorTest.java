package dev.kvbench.engine.traffic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import dev.kvbench.data.Layout;
import dev.kvbench.spec.Action;
import dev.kvbench.spec.Cell;
import dev.kvbench.study.Cells;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.apache.commons.math3.distribution.ZipfDistribution;
import org.apache.commons.math3.stat.inference.ChiSquareTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Mixes and distributions against their definitions. The seeds are fixed, so nothing is flaky. */
class OperationGeneratorTest {
  private static final int DRAWS = 400_000;
  private static final double SIGNIFICANCE = 0.001;

  /** YCSB's own constant: the sum of the Zipf weights of 10^10 items. */
  private static final double YCSB_ZETA = 26.46902820178302;

  @Test
  void liveIs98PercentLookupsOfWhich5PercentMiss() {
    long[] seen =
        histogram(
            3,
            generator(Cells.shipped("live", "mvstore").get(0)),
            generator ->
                generator.action() == Action.INSERT
                    ? 2
                    : generator.target(0) == OperationGenerator.Target.PRESENT ? 0 : 1);
    assertThat(new ChiSquareTest().chiSquareTest(new double[] {93.1, 4.9, 2}, seen))
        .isGreaterThan(SIGNIFICANCE);
  }

  @Test
  void everyActionGetsItsShare() {
    OperationGenerator generator =
        generator(
            1_000_000,
            "read = 40, scan = 25, insert = 15, update = 10, readModifyWrite = 9.5, delete = 0.5");
    long[] seen = histogram(6, generator, each -> List.of(Action.values()).indexOf(each.action()));
    assertThat(new ChiSquareTest().chiSquareTest(new double[] {40, 25, 15, 10, 9.5, 0.5}, seen))
        .isGreaterThan(SIGNIFICANCE);
  }

  @Test
  void uniformKeysAndScanLengthsAreUniform() {
    double[] equal = DoubleStream.generate(() -> 1).limit(100).toArray();
    long[] keys = histogram(100, generator(100, "read = 100"), generator -> (int) generator.id());
    long[] lengths =
        histogram(
            100,
            generator(100, "scan = 100, minLength = 1, length = 100"),
            generator -> generator.scanLength() - 1);
    assertThat(new ChiSquareTest().chiSquareTest(equal, keys)).isGreaterThan(SIGNIFICANCE);
    assertThat(new ChiSquareTest().chiSquareTest(equal, lengths)).isGreaterThan(SIGNIFICANCE);
  }

  @ParameterizedTest
  @ValueSource(longs = {10_000, 30_000_000_000L})
  void zipfianGivesItsHottestKeysYcsbsSharesAtAnySize(long entries) {
    OperationGenerator generator = generator(entries, "read = 100, distribution = 'zipfian'");
    Multiset<Long> ids = HashMultiset.create();
    for (int draw = 0; draw < DRAWS; draw++) {
      generator.next();
      ids.add(generator.id());
    }
    List<Multiset.Entry<Long>> hottest =
        Multisets.copyHighestCountFirst(ids).entrySet().asList().subList(0, 20);
    assertThat(hottest.get(0).getCount() / (double) DRAWS).isCloseTo(1 / YCSB_ZETA, within(0.0012));
    assertThat(hottest.get(1).getCount() / (double) DRAWS)
        .isCloseTo(Math.pow(2, -0.99) / YCSB_ZETA, within(0.0012));
    assertThat(hottest.stream().map(hot -> hot.getElement() * 4 / entries).distinct())
        .as("scattered")
        .hasSize(4);
  }

  @Test
  void latestIsTheNewestEntryLessAZipfDraw() {
    int entries = 1_000;
    OperationGenerator generator = generator(entries, "read = 100, distribution = 'latest'");
    Map<Long, Integer> ages = new HashMap<>();
    for (int index = 0; index < entries; index++) {
      ages.put(generator.live().idOf(0, index), entries - 1 - index);
    }
    long[] seen = histogram(entries, generator, each -> ages.get(each.id()));
    ZipfDistribution exact = new ZipfDistribution(entries, 0.99);
    assertThat(seen[0] / (double) DRAWS).isCloseTo(exact.probability(1), within(0.002));
    // YCSB's closed form is off by up to 0.017 past the two hottest items.
    for (int upTo : List.of(2, 10, 100, 500)) {
      assertThat(LongStream.of(seen).limit(upTo).sum() / (double) DRAWS)
          .isCloseTo(exact.cumulativeProbability(upTo), within(0.02));
    }
  }

  @Test
  void latestFollowsTheInserts() {
    OperationGenerator generator =
        generator(1_000, "read = 95, insert = 5, distribution = 'latest'");
    long[] seen =
        histogram(
            2,
            generator,
            each ->
                each.action() == Action.READ
                        && each.id() == each.live().idOf(0, each.live().total(0) - 1)
                    ? 1
                    : 0);
    // The newest of 1,000 entries gets 12.9% of the reads, and of 21,000 entries 9.1%.
    assertThat(seen[1] / (0.95 * DRAWS)).isBetween(0.091, 0.11);
  }

  @Test
  void deletesTakeHalfOfTheEntriesEachOnceAndNotInTheOrderOfTheLoad() {
    GeneratedSource source = source(Cells.traffic("mvstore", "delete", 1_000, ""));
    OperationGenerator generator = source.generators(1).get(0);
    List<Long> ids = new ArrayList<>();
    while (!generator.finished()) {
      generator.next();
      ids.add(generator.id());
    }
    assertThat(ids).hasSize(500).doesNotHaveDuplicates();
    assertThat(
            LongStream.range(0, 500)
                .filter(step -> ids.get((int) step) == source.data().loadOrder().rankAt(step)))
        .hasSizeLessThan(10);
  }

  /** Another sequence would make new results incomparable with saved ones. */
  @ParameterizedTest
  @CsvSource({
    "uniform, 1869049625483809459",
    "zipfian, 8655063227677080561",
    "latest, -7101766765712092355"
  })
  void theSeededOperationsOfAMixStayTheSame(String distribution, long sum) {
    OperationGenerator generator =
        generator(
            1_000,
            "read = 30, miss = 30, scan = 15, minLength = 1, insert = 20, update = 15, readModifyWrite = 5, delete = 15, batchSize = 7, distribution = '"
                + distribution
                + "'");
    long seen = 0;
    for (int step = 0; step < 5_000; step++) {
      generator.next();
      seen =
          (31 * seen + generator.id()) * 31
              + generator.scanLength()
              + generator.action().toString().hashCode();
      if (generator.betweenBatches()) {
        generator.commit();
      }
    }
    assertThat(seen).isEqualTo(sum);
  }

  @ParameterizedTest
  @CsvSource({"hotspot, 0", "exponential, 900"})
  void theHotKeysGetTheirShare(String distribution, long firstHot) {
    Cell cell =
        Cells.traffic(
            "mvstore",
            "readKey",
            1_000,
            "hotKeys = 10, hotShare = 70, distribution = '" + distribution + "'");
    Layout layout = source(cell).data().layout();
    long[] seen = histogram(10, generator(cell), each -> (int) layout.indexOf(each.id()) / 100);
    assertThat(seen[(int) firstHot / 100] / (double) DRAWS).isCloseTo(0.7, within(0.003));
    assertThat(seen[5]).isPositive();
  }

  @Test
  void writersChangeOnlyTheirOwnEntriesAndReadEveryonesHotKey() {
    GeneratedSource source =
        source(
            Cells.of(
                    "mvstore",
                    "mixed",
                    10_000,
                    "threads = 3\ntraffic = { read = 60, update = 20, insert = 10, delete = 10, distribution = 'zipfian' }")
                .get(0));
    Map<Long, OperationGenerator> writerOf = new HashMap<>();
    Set<Long> hottest = new HashSet<>();
    for (OperationGenerator generator : source.generators(1)) {
      Multiset<Long> read = HashMultiset.create();
      for (int step = 0; step < 3_000; step++) {
        generator.next();
        if (generator.action().writes()) {
          assertThat(writerOf.computeIfAbsent(generator.id(), id -> generator)).isSameAs(generator);
        } else {
          read.add(generator.id());
        }
        generator.commit();
      }
      hottest.add(Multisets.copyHighestCountFirst(read).iterator().next());
    }
    assertThat(hottest).hasSize(1);
  }

  private static OperationGenerator generator(long entries, String settings) {
    return generator(Cells.traffic("mvstore", "mixed", entries, settings));
  }

  private static OperationGenerator generator(Cell cell) {
    return source(cell).generators(1).get(0);
  }

  private static long[] histogram(
      int size, OperationGenerator generator, ToIntFunction<OperationGenerator> bucket) {
    long[] seen = new long[size];
    for (int draw = 0; draw < DRAWS; draw++) {
      generator.next();
      seen[bucket.applyAsInt(generator)]++;
      generator.commit();
    }
    return seen;
  }

  private static GeneratedSource source(Cell cell) {
    return GeneratedSource.of(cell, Cells.trafficOf(cell), Path.of(""), Path.of(""), 1);
  }
}

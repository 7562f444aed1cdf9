package dev.kvbench.probe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DelaysTest {

  private static final long MILLI = 1_000_000;

  @ParameterizedTest
  @CsvSource({"0, 0, 100", "30, 0, 70", "200, 0, 0", "100, 1, 50", "100, 3, 75"})
  void theStoresThreadsAnswerForAsMuchOfAWaitAsTheyCanHaveCaused(
      long storeCpu, double otherCores, long machine) {
    assertThat(Delays.machinesPart(100, storeCpu, 100, otherCores)).isEqualTo(machine);
  }

  /** A pause of 40 ms, in which two threads of the collector each worked for 25 ms. */
  @ParameterizedTest
  @CsvSource({"2, 10, 10", "2, 39, 15", "0, 10, 0"})
  void aPauseIsShortenedOnlyByWhatOtherProcessesTookFromTheCollector(
      double otherCores, long waited, long machine) {
    var counters =
        new Delays.Counters() {
          long pauses = 1;
          long betweenTurns;

          @Override
          public long cpuNanos() {
            return 0;
          }

          @Override
          public long storeCpuNanos(long ownCpu) {
            return pauses * 50 * MILLI;
          }

          @Override
          public Reading read() {
            return new Reading(
                0,
                pauses,
                0,
                pauses,
                pauses * 50 * MILLI,
                (betweenTurns + pauses * waited) * MILLI,
                2);
          }
        };
    try (Delays delays = new Delays(counters, () -> otherCores, MILLI)) {
      delays.mark(MILLI);
      counters.betweenTurns = 100;
      delays.continued();
      counters.pauses++;

      delays.explainCall(41 * MILLI, 40 * MILLI);

      assertThat(delays.machine).isEqualTo(machine * MILLI);
      assertThat(delays.collection).isEqualTo((40 - machine) * MILLI);
    }
  }

  @Test
  void linuxCountsASleepAsABlockAndACollectionWithItsThreadsTime() throws InterruptedException {
    assumeTrue(Libc.LINUX, "the counts come from /proc");
    try (ThreadCounters counters =
        ThreadCounters.ofThisThread(CpuClocks::ofThisThread).orElseThrow()) {
      Delays.Counters.Reading before = counters.read();

      Thread.sleep(1);
      System.gc();

      Delays.Counters.Reading after = counters.read();
      assertThat(after.blocks()).isGreaterThan(before.blocks());
      assertThat(after.collections()).isGreaterThan(before.collections());
      assertThat(after.collectorCpuNanos()).isGreaterThan(before.collectorCpuNanos());
      assertThat(counters.storeCpuNanos(counters.cpuNanos())).isPositive();
    }
  }
}

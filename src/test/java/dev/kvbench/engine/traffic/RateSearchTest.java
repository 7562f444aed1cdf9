package dev.kvbench.engine.traffic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.common.collect.Iterables;
import dev.kvbench.plugins.CapacityStores;
import dev.kvbench.question.level.RateSearch;
import dev.kvbench.result.MadeUpTraffic;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.Probe;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Part;
import dev.kvbench.spec.ProbeTarget;
import dev.kvbench.spec.Traffic;
import dev.kvbench.study.Cells;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The search, on a simulated queue. */
class RateSearchTest {
  private final List<ProbeTarget> targets = new ArrayList<>();

  /**
   * A call that comes t after the start of a stall of length D waits for D - t (1 - u), where u is
   * the utilisation. So the share over a limit L is (D + S - L) / (T (1 - u)), for a period T.
   */
  @ParameterizedTest
  @CsvSource({"90, 2", "95, 2", "80, 1", "97, 8"})
  void itFindsWhatQueueingTheoryGives(int percentile, int millis) {
    double utilisation =
        1
            - (CapacityStores.Stalls.STALL_NANOS
                    + CapacityStores.Stalls.SERVICE_NANOS
                    - 1e6 * millis)
                / (CapacityStores.Stalls.PERIOD_NANOS * (1 - percentile / 100.0));

    Outcome.Measured found = (Outcome.Measured) search("p%s<%sms".formatted(percentile, millis), 1);

    assertThat(found.figure(Metric.MAX_RATE).orElseThrow())
        .isCloseTo(utilisation * 1e9 / CapacityStores.Stalls.SERVICE_NANOS, withinPercentage(10));
    assertThat(targets).hasSizeLessThanOrEqualTo(10).hasSize(found.probes().size() + 1);
    assertThat(Iterables.getLast(targets).seconds()).isEqualTo(40);
  }

  @Test
  void noRateIsAboveWhatTheStoreDoesWithItsDeferredWork() {
    Outcome.Measured found = (Outcome.Measured) search("p50<1s", 0.5);

    assertThat(found.figure(Metric.MAX_RATE).orElseThrow()).isBetween(4_400.0, 4_760.0);
  }

  @Test
  void aLimitThatNoRateMeetsGivesZeroAfterLongerProbes() {
    Outcome.Measured found = (Outcome.Measured) search("p99<1ms", 1);

    assertThat(found.figure(Metric.MAX_RATE)).contains(0.0);
    assertThat(found.probes()).noneMatch(Probe::passed);
    assertThat(Iterables.getLast(targets)).isEqualTo(new ProbeTarget(63, 40));
  }

  @Test
  void aStoreWithTooFewCallsForThePercentileIsNotJudged() {
    assertThat(search("p99.999<1s", 1)).asString().contains("Unsupported", "raise --seconds");
  }

  /** The probe with no limit keeps only a share of its throughput, as if it had put work off. */
  private Outcome search(String slo, double sustained) {
    Traffic traffic =
        (Traffic)
            Cells.lasting(4, Cells.traffic("mvstore", "readKey", 100, "slo = '" + slo + "'"))
                .workload();
    RateSearch search = new RateSearch(traffic);
    RateEvidence evidence = new RateEvidence(traffic);
    evidence.setDeferredShare(1 - sustained);
    for (Optional<ProbeTarget> target = search.next(); target.isPresent(); target = search.next()) {
      long rate = target.get().rate();
      long until = (long) (1e9 * target.get().seconds());
      LongStream.Builder latencies = LongStream.builder();
      QueueReplay replay = evidence.replayNear(Math.max(1, rate));
      long calls = 0;
      long now = 0;
      for (long due = 0; due < until; due = rate == 0 ? now : calls * 1_000_000_000 / rate) {
        long start = Math.max(now, due);
        now = CapacityStores.Stalls.endOf(start);
        replay.add(Part.HIT, now - start);
        latencies.add(now - due);
        calls++;
      }
      if (rate > 0) {
        evidence.add(rate, replay);
      }
      targets.add(target.get());
      search.add(
          target.get(),
          MadeUpTraffic.round(
                  (rate == 0 ? sustained : 1) * 1e9 * calls / Math.max(now, until),
                  latencies.build())
              .with(Metric.MAX_RATE, evidence.highestRate()));
    }
    return search.outcome();
  }
}

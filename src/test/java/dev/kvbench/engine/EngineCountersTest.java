package dev.kvbench.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.model.Counter;
import dev.kvbench.spec.Metric;
import java.util.Map;
import org.junit.jupiter.api.Test;

class EngineCountersTest {
  @Test
  void aCounterThatRoundingSetBackCountsAsZero() {
    EngineCounters counters = new EngineCounters();
    counters.start(Map.of(Counter.COMPACTED_BYTES, 1073L, Counter.STALLS, 1L));
    counters.stop(Map.of(Counter.COMPACTED_BYTES, 0L, Counter.STALLS, 4L));

    assertThat(counters.figures(0, 1)).isEqualTo(Map.of(Metric.COMPACTED, 0.0, Metric.STALLS, 3.0));
  }
}

package dev.kvbench.run.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PauseClockTest {
  @Test
  void aPauseIsNoticedAndNotCounted() {
    Iterator<Instant> times =
        Stream.of(0, 250, 500, 3_600_500, 3_600_750).map(Instant::ofEpochMilli).iterator();
    PauseClock clock = new PauseClock(times::next);

    assertThat(List.of(clock.awake(), clock.awake())).last().isEqualTo(Duration.ofMillis(500));
    assertThat(clock.sawPause()).isFalse();
    assertThat(List.of(clock.awake(), clock.awake())).last().isEqualTo(Duration.ofMillis(750));
    assertThat(clock.sawPause()).isTrue();
  }
}

package dev.kvbench.engine.traffic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.kvbench.question.level.ServiceVerdicts;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.SampleRuns;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Part;
import dev.kvbench.spec.Slice;
import dev.kvbench.stats.Verdict;
import dev.kvbench.study.Cells;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * When threads at a set rate start, and how groups of them are timed. No test reads a real clock.
 */
class PacingTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "threads = 16\ntraffic = { read = 100, rate = 64 }",
        "traffic.clients = 'threads=8 read=100 rate=32; threads=8 read=100 rate=32'"
      })
  void theThreadsTogetherStartOneOperationInEachGap(String lines) throws IOException {
    List<Long> starts = Collections.synchronizedList(new ArrayList<>());

    Map<Metric, Double> whole =
        run(
                lines,
                () ->
                    new FakeClock(0) {
                      @Override
                      void sleep(long nanos) {
                        super.sleep(nanos);
                        starts.add(now());
                      }
                    })
            .get(Slice.WHOLE);

    // The first operation is due at once, so it needs no sleep.
    assertThat(starts.stream().map(nanos -> Math.round(nanos * 64 / 1e9)).sorted())
        .isEqualTo(LongStream.range(1, 64).boxed().toList());
    assertThat(whole.get(Metric.THROUGHPUT)).isCloseTo(64, withinPercentage(0.1));
  }

  @Test
  void moreThreadsThanOperationsEndOnTime() throws IOException {
    Map<Metric, Double> whole =
        run("threads = 16\ntraffic = { read = 100, rate = 4 }", () -> new FakeClock(0))
            .get(Slice.WHOLE);

    assertThat(whole)
        .containsEntry(Metric.SAMPLES, 4.0)
        .containsEntry(Metric.ELAPSED, 1e9)
        .containsEntry(Metric.THROUGHPUT, 4.0);
  }

  @Test
  void aWriterThatFallsBehindIsNotHiddenByTheReadersBesideIt() throws IOException {
    String lines =
        "traffic = { clients = 'update=100 rate=100; threads=32 read=100 rate=32000', slo = 'p99<1s' }";
    AtomicInteger made = new AtomicInteger();
    // A write reads the clock three times, and so takes 13 ms.
    Supplier<NanoClock> clocks =
        () ->
            made.getAndIncrement() > 0
                ? new FakeClock(0)
                : new FakeClock(0) {
                  @Override
                  long now() {
                    sleep(13_000_000 / 3);
                    return super.now();
                  }
                };

    Map<Slice, Map<Metric, Double>> figures = run(lines, clocks);

    assertThat(figures.get(new Slice(Part.WRITE, null)).get(Metric.THROUGHPUT))
        .isBetween(70.0, 77.0);
    assertThat(figures.get(new Slice(Part.HIT, null)).get(Metric.THROUGHPUT))
        .isCloseTo(32_000, withinPercentage(0.1));
    assertThat(figures.get(Slice.WHOLE).get(Metric.KEPT_UP)).isBetween(0.70, 0.77);
    assertThat(
            ServiceVerdicts.ofRate(
                SampleRuns.rounds(
                    cellOf(lines), Stream.of(new Outcome.Measured(Map.of(), figures)))))
        .isEqualTo(Verdict.FAILED);
  }

  private Map<Slice, Map<Metric, Double>> run(String lines, Supplier<NanoClock> clocks)
      throws IOException {
    return Engines.run(cellOf(lines), folder, clocks);
  }

  private static Cell cellOf(String lines) {
    return Cells.lasting(1, Cells.of("mvstore", "mixed", 100, lines).get(0));
  }
}

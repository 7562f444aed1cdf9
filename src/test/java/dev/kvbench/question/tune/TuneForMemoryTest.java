package dev.kvbench.question.tune;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.result.CellResult;
import dev.kvbench.result.MadeUpTraffic;
import dev.kvbench.result.SampleRuns;
import dev.kvbench.spec.Goal;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Question;
import dev.kvbench.spec.Tuning;
import dev.kvbench.study.Cells;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TuneForMemoryTest {

  @ParameterizedTest
  @CsvSource({"0, sqlite", "500, je"})
  void lessMemoryIsAGainOnlyWithinTheOtherLevels(int slowCalls, String store) {
    CellResult smaller = result("sqlite", 2e8, slowCalls);
    Question.Tune question =
        new Question.Tune(
            "je", new Tuning(Goal.MEMORY, "", 2, List.of(), Map.of("--cache-budget", "8M"), 0, ""));

    TuneAnswer answer =
        new TuneAnalysis()
            .answer(question, SampleRuns.run(Mode.BENCHMARK, 3, result("je", 8e8, 0), smaller));

    assertThat(answer.store()).contains(store);
    assertThat(TuneAnalysis.whyUnfit(List.of(smaller)).isPresent()).isEqualTo(slowCalls > 0);
  }

  private static CellResult result(String store, double bytes, int slowCalls) {
    return SampleRuns.rounds(
        Cells.lasting(
            20, Cells.traffic(store, "readKey", 1_000, "rate = 10000, slo = 'p99<2ms,memory<2G'")),
        Stream.of(1.0, 1.01, 0.99)
            .map(
                noise ->
                    MadeUpTraffic.round(10_000, slowCalls)
                        .with(Metric.RSS_ANON, bytes * noise)
                        .with(Metric.LEVELLED, 1)));
  }
}

package dev.kvbench.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kvbench.model.BadInputException;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.Results;
import dev.kvbench.result.SampleRuns;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Mode;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimingNotesTest {
  private final CellResult plain = SampleRuns.read("a", 100);
  private final Outcome.Measured round = plain.measured().get(0);

  @Test
  void aCellThatNeverSteadiedIsFlaggedAtTheTopAndAtItsChart() {
    Results run = run(round.with(Metric.STEADY, 1), round.with(Metric.STEADY, 0));
    assertThat(Reports.of(run).warnings())
        .singleElement()
        .asString()
        .contains("still changing after the warm-up of 1 measurement");
    assertThat(Reports.html(run).select("#study-study").text())
        .contains("still changing after the warm-up for", "a readKey (1 of 2 rounds)");
  }

  @Test
  void aSampleIsNamedWithItsShare() {
    Outcome sample = round.with(Metric.SAMPLED, 0.25);
    assertThat(Reports.html(run(sample, sample)).text()).contains("share of a pass for: a 25.0%");
  }

  @Test
  void wholeSteadyPassesNeedNoNote() {
    Outcome whole = round.with(Metric.SAMPLED, 1).with(Metric.STEADY, 1);
    assertThat(Reports.html(run(whole, whole)).text()).doesNotContain("steadied", "sample of");
  }

  @ParameterizedTest
  @ValueSource(strings = {"javascript:alert(1)", "profiles/../../x.html", "/etc/passwd"})
  void aProfileCannotPointOutOfItsFolder(String path) {
    assertThatThrownBy(() -> plain.withProfile(path)).isInstanceOf(BadInputException.class);
  }

  private Results run(Outcome... rounds) {
    return SampleRuns.run(Mode.BENCHMARK, 2, SampleRuns.rounds(plain.cell(), Stream.of(rounds)));
  }
}

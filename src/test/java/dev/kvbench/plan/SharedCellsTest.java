package dev.kvbench.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.result.Outcome;
import dev.kvbench.result.SampleRuns;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Mode;
import dev.kvbench.study.EntryCount;
import dev.kvbench.study.Study;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SharedCellsTest {
  private static final Study FIRST =
      Experiments.study("first", "stores = ['mapdb', 'xodus']\noperations = 'readKey'");

  @Test
  void aCellOfTwoStudiesIsMeasuredOnceAndBothGetItsSample() {
    Experiment experiment =
        experiment(
            1,
            FIRST,
            Experiments.study("second", "stores = ['xodus', 'mvstore']\noperations = 'readKey'"));
    RunState state = new RunState(experiment, SampleRuns.run(Mode.BENCHMARK, 1).environment());
    assertThat(measured(experiment))
        .containsExactlyInAnyOrder("first mapdb", "first xodus", "second mvstore");

    state.add(experiment.cells().get(1), 1, new Outcome.Failed("why"), null);

    assertThat(state.results().cells())
        .filteredOn(result -> result.problem().isPresent())
        .extracting(result -> nameOf(result.cell()))
        .containsExactly("first xodus", "second xodus");
  }

  @Test
  void studiesThatShareACellRunSideBySide() {
    Study between = Experiments.study("between", "stores = 'rocksdb'\noperations = 'readKey'");
    Experiment experiment =
        experiment(
            1,
            FIRST,
            between,
            Experiments.study("last", "stores = ['xodus', 'mvstore']\noperations = 'readKey'"));
    assertThat(measured(experiment)).hasSize(4).endsWith("between rocksdb");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "options.prefixing = true",
        "options.jvmFlags = '-Xmx1g'",
        "entries = 7",
        "threads = 1"
      })
  void otherWorkIsNotShared(String difference) {
    Study other =
        Experiments.study("other", "stores = 'xodus'\noperations = 'readKey'\n" + difference);
    assertThat(measured(experiment(1, FIRST, other))).contains("first xodus", "other xodus");
  }

  @Test
  void twinsWithinAStudyAreEachMeasured() {
    Study equal =
        Experiments.study(
            "twins", "stores = 'xodus'\noperations = 'update'\noptions.workload = ['a', 'b']");
    assertThat(measured(experiment(1, equal))).containsExactly("twins xodus", "twins xodus");
  }

  private static Experiment experiment(int rounds, Study... studies) {
    return Experiments.of(Experiments.request(rounds, new EntryCount.Few(), null, studies));
  }

  private static List<String> measured(Experiment experiment) {
    return experiment.steps().stream()
        .flatMap(step -> step.cells().stream())
        .map(SharedCellsTest::nameOf)
        .toList();
  }

  private static String nameOf(Cell cell) {
    return cell.study() + " " + cell.store();
  }
}

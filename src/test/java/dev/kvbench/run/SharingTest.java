package dev.kvbench.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.model.Cell;
import dev.kvbench.model.Mode;
import dev.kvbench.model.Reply;
import dev.kvbench.result.SampleRuns;
import dev.kvbench.study.EntryCount;
import dev.kvbench.study.Study;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SharingTest {
  private static final Study FIRST =
      Plans.study("first", "stores = ['mapdb', 'xodus']\noperations = 'readKey'");

  @Test
  void aCellOfTwoStudiesIsMeasuredOnceAndBothGetItsSample() {
    Plan plan =
        plan(
            1,
            FIRST,
            Plans.study("second", "stores = ['xodus', 'mvstore']\noperations = 'readKey'"));
    Ledger ledger = new Ledger(plan, SampleRuns.run(Mode.BENCHMARK, 1).environment());
    assertThat(measured(plan))
        .containsExactlyInAnyOrder("first mapdb", "first xodus", "second mvstore");

    ledger.add(plan.cells().get(1), 1, Reply.failed("why"));

    assertThat(ledger.results().cells())
        .filteredOn(result -> result.problem().isPresent())
        .extracting(result -> nameOf(result.cell()))
        .containsExactly("first xodus", "second xodus");
  }

  @Test
  void studiesThatShareACellRunSideBySide() {
    Study between = Plans.study("between", "stores = 'rocksdb'\noperations = 'readKey'");
    Plan plan =
        plan(
            1,
            FIRST,
            between,
            Plans.study("last", "stores = ['xodus', 'mvstore']\noperations = 'readKey'"));
    assertThat(measured(plan)).hasSize(4).endsWith("between rocksdb");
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
    Study other = Plans.study("other", "stores = 'xodus'\noperations = 'readKey'\n" + difference);
    assertThat(measured(plan(1, FIRST, other))).contains("first xodus", "other xodus");
  }

  @Test
  void twinsWithinAStudyAreEachMeasured() {
    Study twins =
        Plans.study(
            "twins", "stores = 'xodus'\noperations = 'update'\noptions.workload = ['a', 'b']");
    assertThat(measured(plan(1, twins))).containsExactly("twins xodus", "twins xodus");
  }

  private static Plan plan(int rounds, Study... studies) {
    return Plans.of(Plans.request(rounds, new EntryCount.Few(), null, studies));
  }

  private static List<String> measured(Plan plan) {
    return plan.turns().stream()
        .flatMap(turn -> turn.cells().stream())
        .map(SharingTest::nameOf)
        .toList();
  }

  private static String nameOf(Cell cell) {
    return cell.study() + " " + cell.store();
  }
}

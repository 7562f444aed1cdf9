package dev.kvbench.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kvbench.model.BadInputException;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.Effort.Budget;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.SpeedModel;
import dev.kvbench.study.EntryCount;
import dev.kvbench.study.Study;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BudgetFitterTest {
  private static final Study LOADS =
      Experiments.study("loads", "stores = ['mapdb', 'xodus']\noperations = 'write'");
  private static final EntryCount MILLION = new EntryCount.ShareOfMemory(8L << 30, 25);

  /** Each store loads twice, so a round takes 4 s, and 100 s for each million entries. */
  private static final SpeedModel SPEEDS =
      new SpeedModel() {
        @Override
        public double start(Cell cell) {
          return 1;
        }

        @Override
        public double warmup(Cell cell) {
          return 1;
        }

        @Override
        public double pass(Cell cell, Operation operation, DataShape data) {
          return operation == Operation.WRITE ? data.entries() * 25e-6 : 0;
        }
      };

  @ParameterizedTest
  @CsvSource({
    "2080, 1000000, 20",
    "521, 1000000, 5",
    "271, 500000, 5",
    "71, 100000, 5",
    "57, 100000, 4",
    "34, 70000, 3",
    "16, 30000, 2"
  })
  void entriesGoFirstAndRoundsLast(long seconds, long entries, int rounds) {
    Request fitted = fit(seconds, MILLION, false, 0);
    assertThat(fitted.rounds()).isEqualTo(rounds);
    assertThat(Experiments.of(fitted).cells())
        .extracting(cell -> cell.data().entries())
        .containsExactly(entries, entries);
  }

  @Test
  void whatTheUserFixedStays() {
    assertThat(fit(40, MILLION, true, 0))
        .extracting(Request::rounds, Request::effort)
        .containsExactly(5, new Budget(40, true, 0.03));
    assertThat(fit(98, new EntryCount.Fixed(100_000), false, 0))
        .extracting(Request::rounds, Request::effort)
        .containsExactly(7, new Budget(98, false, 1));
  }

  @Test
  void aProfileTakesOneOfTheRounds() {
    assertThat(fit(2080, MILLION, false, 1).rounds()).isEqualTo(19);
  }

  @Test
  void aBudgetThatCannotBeKeptIsRefusedWithTheTimeNeeded() {
    assertThatThrownBy(() -> fit(60, new EntryCount.Fixed(1_000_000), false, 0))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("--budget 1m is too short: 1 round of this work would take 0:01:44");
  }

  @ParameterizedTest
  @CsvSource({
    "1, 100, 400, 0, 5",
    "1, 130, 370, 0, 4",
    "3, 80, 260, 1, 5",
    "2, 100, -300, 0, 2",
    "1, 0.001, 60, 0, 1000"
  })
  void theClockEndsItNearestToItsBudget(
      int done, double each, double left, int unscored, int rounds) {
    assertThat(BudgetedRounds.roundsByClock(done, each, left, unscored)).isEqualTo(rounds);
  }

  private static Request fit(long seconds, EntryCount entries, boolean fixedRounds, int unscored) {
    Budget budget = new Budget(seconds, fixedRounds, 1);
    return new BudgetFitter(
            Experiments.request(5, entries, budget, LOADS), budget, Experiments::of, unscored)
        .fit(SPEEDS, (double) seconds);
  }
}

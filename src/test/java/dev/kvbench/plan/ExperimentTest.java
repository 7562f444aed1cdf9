package dev.kvbench.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.kvbench.model.Capability;
import dev.kvbench.model.Durability;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.run.estimate.ResourceCheck;
import dev.kvbench.run.process.Setup;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.CrashRecovery;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.Effort;
import dev.kvbench.spec.KeyType;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Order;
import dev.kvbench.spec.Question;
import dev.kvbench.spec.Shard;
import dev.kvbench.study.Cells;
import dev.kvbench.study.EntryCount;
import dev.kvbench.study.Overrides;
import dev.kvbench.study.Studies;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ExperimentTest {
  private static final List<StoreFacts> STORES =
      List.of(
          ordered("a"),
          ordered("b"),
          ordered("c"),
          ordered("d"),
          StoreFacts.of("hash", "Hash").durability(Durability.NONE, "").maxKeySize(16).build());

  @Test
  void eachRoundGivesEveryStoreATurnOnTheSameDataBeforeMovingOn() {
    List<Step> steps =
        experiment(Mode.BENCHMARK, 1, List.of("a", "b", "c", "d"), List.of()).steps().stream()
            .flatMap(step -> step.byDataSet().stream())
            .toList();
    assertThat(steps).hasSize(5 * 6 * 4).extracting(Step::round).isSorted();
    Set<List<String>> orders = new HashSet<>();
    for (List<Step> compared : Lists.partition(steps, 4)) {
      assertThat(compared)
          .extracting(step -> step.load().data())
          .containsOnly(compared.get(0).load().data());
      List<String> order = compared.stream().map(step -> step.load().store()).toList();
      assertThat(order).containsExactlyInAnyOrder("a", "b", "c", "d");
      orders.add(order);
    }
    assertThat(orders).hasSizeGreaterThan(10);
  }

  @Test
  void theSeedDecidesTheOrder() {
    assertThat(experiment(Mode.BENCHMARK, 1, List.of(), List.of()).steps())
        .isEqualTo(experiment(Mode.BENCHMARK, 1, List.of(), List.of()).steps())
        .isNotEqualTo(experiment(Mode.BENCHMARK, 2, List.of(), List.of()).steps());
  }

  @Test
  void aSmoketestFinishesOneStoreBeforeTheNext() {
    assertThat(experiment(Mode.SMOKETEST, 1, List.of(), List.of()).steps())
        .extracting(step -> step.load().store())
        .isSorted();
  }

  @Test
  void unsupportedCellsStayInThePlanWithTheirReason() {
    Experiment experiment = experiment(Mode.SMOKETEST, 1, List.of("hash"), List.of());
    assertThat(experiment.cells()).hasSize(36);
    assertThat(experiment.supported()).hasSize(2 * 4);
    assertThat(
            experiment.cells().stream()
                .flatMap(cell -> experiment.whyUnsupported(cell).stream())
                .distinct())
        .containsExactly("Hash takes keys of at most 16 bytes", "Hash has no ordered cursor");
  }

  @Test
  void aPlanWithNothingToMeasureIsRefused() {
    assertThatThrownBy(
            () -> experiment(Mode.SMOKETEST, 1, List.of("hash"), List.of(Operation.READ_SEQ)))
        .hasMessageStartingWith("nothing to measure");
  }

  @Test
  void theRepeatCommandQuotesWhatAShellWouldRead() {
    Request request =
        experiment(Mode.BENCHMARK, 7, List.of("a", "it's $(x)"), List.of(Operation.WRITE))
            .request();
    assertThat(request.command())
        .isEqualTo(
            "./run-bench.sh benchmark --study small-values --store 'a,it'\\''s $(x)' --operation write --rounds 5 --seed 7");
  }

  @Test
  void trafficThatWritesGetsDataOfItsOwnAndReadersShareTheirs() {
    List<Step> steps = traffic("threads", "lookups").steps();
    assertThat(steps)
        .filteredOn(step -> step.cells().stream().anyMatch(cell -> cell.workload().writes()))
        .isNotEmpty()
        .allMatch(step -> step.cells().size() == 1);
    assertThat(steps)
        .filteredOn(step -> step.load().study().equals("lookups"))
        .singleElement()
        .matches(step -> step.cells().size() == 4);
  }

  @Test
  void aStudyWhoseCapCannotBeHadIsUnsupportedWithTheReason() {
    Experiment asked = traffic("memory-pressure", "live");
    Experiment experiment =
        asked.without(
            Maps.toMap(
                Iterables.filter(asked.cells(), cell -> asked.capOf(cell) > 0),
                cell -> "no cap here"));
    assertThat(experiment.supported()).extracting(Cell::study).containsExactly("live");
    assertThat(experiment.whyUnsupported(experiment.cells().get(0))).contains("no cap here");
  }

  @Test
  void aBatchOrAnEntryThatMemoryCannotHoldIsAMisfit() {
    Experiment experiment = traffic("live", "memory-pressure");
    Setup setup = new Setup(null, Path.of(""), null, false, null, false, null);
    DataShape huge = new DataShape(1_000_000_000, KeyType.INT, 1_000_000, Order.RANDOM);
    Cell batch = Cell.bulk("live", "a", Operation.WRITE, huge, Map.of("batchSize", "100000000"));
    Cell entry =
        Cell.bulk(
            "memory-pressure",
            "a",
            Operation.WRITE,
            new DataShape(1, KeyType.INT, 600_000_000, Order.RANDOM),
            Map.of());

    assertThat(new ResourceCheck(experiment, experiment.cells(), setup).refusals()).isEmpty();
    assertThat(new ResourceCheck(experiment, List.of(batch), setup).refusals())
        .anyMatch(why -> why.contains("holds a batch of 91 TiB"));
    assertThat(new ResourceCheck(experiment, List.of(entry), setup).refusals())
        .anyMatch(why -> why.contains("no room for two entries of 570 MiB"));
  }

  @Test
  void killsComeAtAnotherMomentInEachRound() {
    Experiment experiment = traffic("recovery");
    List<Duration> moments =
        IntStream.rangeClosed(1, 20)
            .mapToObj(
                round -> ((CrashRecovery) experiment.cells().get(0).workload()).killDelay(1, round))
            .toList();
    assertThat(moments)
        .doesNotHaveDuplicates()
        .allSatisfy(
            moment -> assertThat(moment).isBetween(Duration.ofMillis(300), Duration.ofSeconds(3)));
    assertThat(((CrashRecovery) experiment.cells().get(1).workload()).killDelay(1, 1))
        .isEqualTo(moments.get(0));
  }

  private static Experiment traffic(String... studies) {
    StoreFacts store =
        StoreFacts.of("a", "a")
            .capabilities(Capability.values())
            .durability(Durability.PROCESS, "")
            .build();
    return Experiment.of(
        new Request(
            Mode.BENCHMARK,
            1,
            1,
            Studies.named(List.of(studies), Cells.CATALOG),
            Overrides.NONE,
            new EntryCount.Few(),
            List.of(),
            false,
            Shard.WHOLE,
            new Question.Rank(),
            new Effort.Rounds(),
            false),
        List.of(store),
        Cells.NO_FILES);
  }

  private static Experiment experiment(
      Mode mode, long seed, List<String> stores, List<Operation> operations) {
    Overrides overrides = Overrides.of(stores, operations, List.of(), List.of(), List.of());
    return Experiment.of(
        new Request(
            mode,
            mode.defaultRounds(),
            seed,
            Studies.named(List.of("small-values"), Cells.CATALOG),
            overrides,
            new EntryCount.Few(),
            List.of(),
            false,
            Shard.WHOLE,
            new Question.Rank(),
            new Effort.Rounds(),
            false),
        STORES,
        Cells.NO_FILES);
  }

  private static StoreFacts ordered(String id) {
    return StoreFacts.of(id, id)
        .durability(Durability.NONE, "")
        .capabilities(Capability.ORDERED, Capability.REVERSE)
        .build();
  }
}

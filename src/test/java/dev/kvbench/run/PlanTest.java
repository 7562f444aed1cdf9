package dev.kvbench.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import dev.kvbench.model.Capability;
import dev.kvbench.model.Cell;
import dev.kvbench.model.DataShape;
import dev.kvbench.model.Durability;
import dev.kvbench.model.KeyType;
import dev.kvbench.model.Mode;
import dev.kvbench.model.Operation;
import dev.kvbench.model.Order;
import dev.kvbench.model.Shard;
import dev.kvbench.model.StoreFacts;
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

class PlanTest {
  private static final List<StoreFacts> STORES =
      List.of(
          ordered("a"),
          ordered("b"),
          ordered("c"),
          ordered("d"),
          StoreFacts.of("hash", "Hash").durability(Durability.NONE, "").maxKeySize(16).build());

  @Test
  void eachRoundGivesEveryStoreATurnOnTheSameDataBeforeMovingOn() {
    List<Plan.Turn> turns = plan(Mode.BENCHMARK, 1, List.of("a", "b", "c", "d"), List.of()).turns();
    assertThat(turns).hasSize(5 * 6 * 4).extracting(Plan.Turn::round).isSorted();
    Set<List<String>> orders = new HashSet<>();
    for (List<Plan.Turn> rivals : Lists.partition(turns, 4)) {
      assertThat(rivals)
          .extracting(turn -> turn.load().data())
          .containsOnly(rivals.get(0).load().data());
      List<String> order = rivals.stream().map(turn -> turn.load().store()).toList();
      assertThat(order).containsExactlyInAnyOrder("a", "b", "c", "d");
      orders.add(order);
    }
    assertThat(orders).hasSizeGreaterThan(10);
  }

  @Test
  void theSeedDecidesTheOrder() {
    assertThat(plan(Mode.BENCHMARK, 1, List.of(), List.of()).turns())
        .isEqualTo(plan(Mode.BENCHMARK, 1, List.of(), List.of()).turns())
        .isNotEqualTo(plan(Mode.BENCHMARK, 2, List.of(), List.of()).turns());
  }

  @Test
  void aSmoketestFinishesOneStoreBeforeTheNext() {
    assertThat(plan(Mode.SMOKETEST, 1, List.of(), List.of()).turns())
        .extracting(turn -> turn.load().store())
        .isSorted();
  }

  @Test
  void unsupportedCellsStayInThePlanWithTheirReason() {
    Plan plan = plan(Mode.SMOKETEST, 1, List.of("hash"), List.of());
    assertThat(plan.cells()).hasSize(36);
    assertThat(plan.supported()).hasSize(2 * 4);
    assertThat(plan.cells().stream().flatMap(cell -> plan.whyUnsupported(cell).stream()).distinct())
        .containsExactly("Hash takes keys of at most 16 bytes", "Hash has no ordered cursor");
  }

  @Test
  void aPlanWithNothingToMeasureIsRefused() {
    assertThatThrownBy(() -> plan(Mode.SMOKETEST, 1, List.of("hash"), List.of(Operation.READ_SEQ)))
        .hasMessageStartingWith("nothing to measure");
  }

  @Test
  void theRepeatCommandQuotesWhatAShellWouldRead() {
    Request request =
        plan(Mode.BENCHMARK, 7, List.of("a", "it's $(x)"), List.of(Operation.WRITE)).request();
    assertThat(request.command())
        .isEqualTo(
            "./run-bench.sh benchmark --study small-values --store 'a,it'\\''s $(x)' --operation write --rounds 5 --seed 7");
  }

  @Test
  void trafficThatWritesGetsDataOfItsOwnAndReadersShareTheirs() {
    List<Plan.Turn> turns = traffic("threads", "lookups").turns();
    assertThat(turns)
        .filteredOn(turn -> turn.cells().stream().anyMatch(cell -> cell.traffic().writes()))
        .isNotEmpty()
        .allMatch(turn -> turn.cells().size() == 1);
    assertThat(turns)
        .filteredOn(turn -> turn.load().study().equals("lookups"))
        .singleElement()
        .matches(turn -> turn.cells().size() == 4);
  }

  @Test
  void aStudyWhoseCapCannotBeHadIsUnsupportedWithTheReason() {
    Plan plan = traffic("memory-pressure", "live").without(Map.of(1L << 30, "no cap here"));
    assertThat(plan.supported()).extracting(Cell::study).containsExactly("live");
    assertThat(plan.whyUnsupported(plan.cells().get(0))).contains("no cap here");
  }

  @Test
  void aBatchOrAnEntryThatMemoryCannotHoldIsAMisfit() {
    Plan plan = traffic("live", "memory-pressure");
    Setup setup = new Setup(null, Path.of(""), null, false, null, false);
    DataShape huge = new DataShape(1_000_000_000, KeyType.INT, 1_000_000, Order.RANDOM);
    Cell batch = Cell.bulk("live", "a", Operation.WRITE, huge, Map.of("batchSize", "100000000"));
    Cell entry =
        Cell.bulk(
            "memory-pressure",
            "a",
            Operation.WRITE,
            new DataShape(1, KeyType.INT, 600_000_000, Order.RANDOM),
            Map.of());

    assertThat(new Fit(plan, plan.cells(), setup).misfits()).isEmpty();
    assertThat(new Fit(plan, List.of(batch), setup).misfits())
        .anyMatch(why -> why.contains("holds a batch of 91 TiB"));
    assertThat(new Fit(plan, List.of(entry), setup).misfits())
        .anyMatch(why -> why.contains("no room for two entries of 570 MiB"));
  }

  @Test
  void killsComeAtAnotherMomentInEachRound() {
    Plan plan = traffic("recovery");
    List<Duration> moments =
        IntStream.rangeClosed(1, 20)
            .mapToObj(round -> new Timing(plan).momentOfKill(plan.cells().get(0), round))
            .toList();
    assertThat(moments)
        .doesNotHaveDuplicates()
        .allSatisfy(
            moment -> assertThat(moment).isBetween(Duration.ofMillis(300), Duration.ofSeconds(3)));
    assertThat(new Timing(plan).momentOfKill(plan.cells().get(1), 1)).isEqualTo(moments.get(0));
  }

  private static Plan traffic(String... studies) {
    StoreFacts store =
        StoreFacts.of("a", "a")
            .capabilities(Capability.values())
            .durability(Durability.PROCESS, "")
            .build();
    return Plan.of(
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
            null),
        List.of(store),
        Cells.NO_TRACES);
  }

  private static Plan plan(Mode mode, long seed, List<String> stores, List<Operation> operations) {
    Overrides overrides = Overrides.of(stores, operations, List.of(), List.of(), List.of());
    return Plan.of(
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
            null),
        STORES,
        Cells.NO_TRACES);
  }

  private static StoreFacts ordered(String id) {
    return StoreFacts.of(id, id)
        .durability(Durability.NONE, "")
        .capabilities(Capability.ORDERED, Capability.REVERSE)
        .build();
  }
}

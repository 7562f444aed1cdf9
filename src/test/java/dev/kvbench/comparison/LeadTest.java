package dev.kvbench.comparison;

import static dev.kvbench.result.SampleRuns.read;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.result.SampleRuns;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Slice;
import dev.kvbench.stats.Change;
import dev.kvbench.stats.Groups;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LeadTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "200 201 199 | CLEAR | a",
        "101 102 100.1 | LEVEL | a b",
        "120 400 200 | LIKELY | a",
        "80 130 110 | OPEN | a b",
        "60 300 150 | OPEN | a b",
        "200 | UNTESTED | a b"
      })
  void theLeadersAreThoseThatTheBestWasNotShownToBeat(
      String times, Lead.Kind kind, String leaders) {
    CellResult second =
        read("b", Splitter.on(' ').splitToStream(times).mapToDouble(Double::parseDouble).toArray());

    Lead<CellResult> lead = leadOf(List.of(List.of(read("a", 100, 101, 99)), List.of(second)));

    assertThat(lead.kind()).isEqualTo(kind);
    assertThat(lead.leaders().stream().map(group -> group.get(0).store()).collect(joining(" ")))
        .isEqualTo(leaders);
  }

  @Test
  void bindingsOfOneEngineNeedNotBeToldApartAndTheBestOfThemIsRecommended() {
    Results run =
        SampleRuns.onRealStores(
            SampleRuns.run(
                Mode.BENCHMARK,
                3,
                read("rocksdb", 900, 910, 890),
                read("lmdb-jni", 95, 115, 105),
                read("lmdb-agrona", 100, 101, 99)));

    Leaders leaders = Leaders.among(run, Rivals.in(run));
    assertThat(leaders.decided()).isTrue();
    assertThat(leaders.winner()).contains("lmdb-agrona");
  }

  /** The report's words for each kind of lead are tested with its pages. */
  @Property(tries = 100, seed = "1")
  void everyGroupLeadsOrIsWhollyBehindTheBest(@ForAll long seed) {
    Random random = new Random(seed);
    double noise = Math.pow(10, random.nextDouble(-3, -0.5));
    List<CellResult> stores =
        IntStream.range(0, 6)
            .mapToObj(
                store -> {
                  double nanos = Math.exp(0.2 * random.nextGaussian());
                  return read(
                      "s" + store,
                      DoubleStream.generate(() -> nanos * Math.exp(noise * random.nextGaussian()))
                          .limit(4)
                          .toArray());
                })
            .toList();
    Comparison<CellResult> chart = chartOf(stores);
    List<List<CellResult>> groups =
        Groups.of(chart.bestFirst(), store -> stores.indexOf(store) / 2);

    Lead<CellResult> lead = Lead.of(chart, groups);

    assertThat(Iterables.concat(lead.leaders(), lead.doubtful(), lead.beaten()))
        .containsExactlyInAnyOrderElementsOf(groups);
    assertThat(lead.beaten())
        .allMatch(
            group -> group.stream().allMatch(store -> chart.changeOf(store).cost().low() > 1));
    assertThat(lead.leaders())
        .allMatch(
            group ->
                group.stream()
                    .map(store -> chart.changeOf(store).cost())
                    .anyMatch(cost -> cost.low() <= 1 || cost.high() <= 1.05));
    assertThat(lead.leaders())
        .allMatch(group -> chart.changeOf(group.get(0)).cost().value() < 1.25);
    assertThat(lead.kind() == Lead.Kind.CLEAR).isEqualTo(lead.beaten().size() == 2);
  }

  private static Lead<CellResult> leadOf(List<List<CellResult>> groups) {
    return Lead.of(chartOf(groups.stream().flatMap(List::stream).toList()), groups);
  }

  private static Comparison<CellResult> chartOf(List<CellResult> stores) {
    return new Rivals(Comparison.Axis.STORE, stores).by(Slice.WHOLE, Metric.TIME, Change.ALPHA);
  }
}

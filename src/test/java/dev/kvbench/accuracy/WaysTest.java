package dev.kvbench.accuracy;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kvbench.stores.Loadable;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A way that skipped work would win its comparison. */
class WaysTest {
  static Stream<Arguments> works() {
    return Ways.byStore().keySet().stream()
        .flatMap(store -> Bench.WORKS.stream().map(work -> Arguments.of(store, work)))
        .filter(
            each ->
                Ways.byStore().get((String) each.get()[0]).of((String) each.get()[1]).size() > 1);
  }

  @ParameterizedTest
  @MethodSource("works")
  void everyWayReadsOrWritesEveryEntry(String store, String work) throws IOException {
    try (Bench bench = new Bench(Loadable.assume(store), work, 500)) {
      for (Way way : Ways.byStore().get(store).of(work)) {
        assertThatCode(() -> runOnce(bench, way)).as(way.name()).doesNotThrowAnyException();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"write", "readKey"})
  void aWayThatDoesNothingIsCaught(String work) throws IOException {
    try (Bench bench = new Bench("mvstore", work, 500)) {
      assertThatThrownBy(() -> runOnce(bench, Way.plain((opened, feed) -> 0)))
          .hasMessageMatching(".*(0 of 500 entries|other bytes than were written)");
    }
  }

  private static void runOnce(Bench bench, Way way) throws Exception {
    try (Bench.Pass pass = bench.prepare(way)) {
      pass.run();
    }
  }
}

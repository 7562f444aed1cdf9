package dev.kvbench.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.DoubleStream;
import org.apache.commons.math3.stat.inference.TTest;
import org.junit.jupiter.api.Test;

class UnpairedTest {
  @Test
  void itsIntervalReachesNoChangeAtTheChanceOfWelchsTest() {
    double[] base = {4.1, 4.4, 3.9, 4.2};
    double[] next = {4.3, 5.1, 4.8, 4.4, 5.6};

    Change change =
        Unpaired.of(
            PairedTest.rounds(DoubleStream.of(base).map(Math::exp).toArray()),
            PairedTest.rounds(DoubleStream.of(next).map(Math::exp).toArray()));

    assertThat(change.cost().value()).isCloseTo(Math.exp(0.69), within(1e-9));
    assertThat(change.at(new TTest().tTest(base, next)).cost().low()).isCloseTo(1, within(1e-6));
  }
}

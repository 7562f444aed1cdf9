package dev.kvbench.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.result.SampleRuns;
import dev.kvbench.spec.Iterations;
import dev.kvbench.spec.Operation;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class JobTest {
  @Test
  void theFirstRoundHasTheRunsSeedAndNoOtherRoundOfANearbySeedRepeatsOne() {
    List<Long> seeds = new ArrayList<>();
    for (long seed = 7; seed < 17; seed++) {
      for (int round = 1; round <= 10; round++) {
        seeds.add(
            new Job(
                    SampleRuns.cell("a", Operation.WRITE),
                    false,
                    seed,
                    round,
                    Iterations.SINGLE_PASS,
                    "",
                    0,
                    "",
                    false,
                    "")
                .seed());
      }
    }

    assertThat(seeds).startsWith(7L).doesNotHaveDuplicates();
  }
}

package dev.kvbench.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kvbench.probe.Libc;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Slice;
import dev.kvbench.text.Json;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Benchmarks of traffic on real workers, with plug-ins whose delays are known. */
@Tag("slow")
class BusyMachineIT {

  private static final String RUN = "run --mode benchmark --entries 1000 --out out ";

  private Shell shell;

  @BeforeEach
  void enter(@TempDir Path folder) {
    assumeTrue(Libc.LINUX, "delays are counted in /proc");
    shell = new Shell(folder);
  }

  @Test
  void aStoreWithATimerIsMeasuredWholeAndMoreRoundsExtendTheRun() throws Exception {
    // With writes, a sync by any other program would have the round measured without turns.
    String command = RUN + "--read 100 --store undelayed,lmdb-agrona,timer --seconds 3 --rounds ";

    Shell.Exit exit = shell.run(shell.jarWithPlugins(command + 1));

    exit.assertSuccess();
    assertThat(exit.out())
        .contains("has stalls that taking turns would count wrongly")
        .containsPattern("--rounds [34] --seed 1 --resume --out");
    Results first = shell.results("out");
    assertThat(first.cells())
        .filteredOn(result -> result.measured().get(0).breakdown().turns().isEmpty())
        .extracting(CellResult::store)
        .containsExactly("timer");
    assertThat(first.cells())
        .allMatch(result -> result.has(Slice.WHOLE.asUndisturbed(), Metric.P99));

    shell.run(shell.jarWithPlugins(command + "2 --resume")).assertSuccess();

    Results extended = shell.results("out");
    assertThat(extended.complete()).isTrue();
    assertThat(extended.alpha()).isEqualTo(0.02);
    assertThat(extended.cells().get(0).samples())
        .hasSize(2)
        .startsWith(first.cells().get(0).samples().get(0));
    shell.run(shell.jarWithPlugins(command + "1 --resume")).assertRefusal("--rounds was 2");
  }

  @Test
  void aSlowCommitIsNamedAsTheCauseOfAMissOnAnAgedStore() throws Exception {
    Shell.Exit exit =
        shell.run(
            shell.jarWithPlugins(
                RUN
                    + "--read 80 --update 20 --store slow-commit --rate 500 --slo max<1ms --seconds 2 --rounds 1"));

    exit.assertSuccess();
    JsonNode answer = Json.MAPPER.readTree(shell.folder().resolve("out/answer.json").toFile());
    assertThat(answer.path("causes").path("slow-commit").asText()).isEqualTo("commit");
    assertThat(answer.path("text").asText()).contains("slow-commit misses it: commits take");
    assertThat(shell.results("out").cells().get(0).rounds(Metric.AGED).byRound())
        .containsValue(1_000.0);
  }
}

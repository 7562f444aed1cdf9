package dev.kvbench.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.collect.Iterables;
import dev.kvbench.probe.Libc;
import dev.kvbench.report.Reports;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Outcome;
import dev.kvbench.spec.Allocator;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Slice;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Service levels, soaks and their axes, on real workers. */
@Tag("slow")
class CapacityIT {
  @TempDir Path folder;

  @Test
  void aSearchEndsWithARateAndIsVerified() throws Exception {
    Shell shell = new Shell(folder);

    Shell.Exit exit =
        shell.run(
            shell.jarWithPlugins(
                "run --out out --store rocksdb,never-refreshes --read 50 --update 50 --threads 2 --slo p50<10s --slo write.max<60s --strict"));

    assertThat(exit.code()).as(exit.out()).isEqualTo(1);
    assertThat(exit.out()).contains("has a stale value");
    CellResult rocksDb =
        Iterables.getOnlyElement(Iterables.filter(shell.results("out").cells(), CellResult::ok));
    assertThat(rocksDb.cell().labels()).containsEntry("slo", "p50<10s,write.max<60s");
    Outcome.Measured round = rocksDb.measured().get(0);
    assertThat(round.probes()).hasSizeBetween(1, 9);
    assertThat(round.figure(Metric.MAX_RATE).orElseThrow())
        .isBetween(0.0, 1.15 * Iterables.getLast(round.probes()).rate());
    assertThat(round.figure(Metric.GC_PAUSES)).isPresent();
  }

  @Test
  void aMissIsAFindingUnlessStrict() throws Exception {
    Shell shell = new Shell(folder);
    String run = "run --store lmdb-agrona --read 100 --entries 100 --rate 100 --slo max<1ns ";
    String benchmark = run + "--mode benchmark --rounds 1 --seconds 1 --out out";

    Shell.Exit plain = shell.run(shell.jar(benchmark));

    plain.assertSuccess();
    assertThat(plain.out())
        .containsPattern(
            "Answer: For .* with max<1ns, LMDB .* will not do. In 1 round of 1 s, LMDB .* failed");
    assertThat(shell.run(shell.jar(benchmark + " --resume --strict")).code()).isEqualTo(1);
    assertThat(shell.run(shell.jar(run + "--strict --out smoketest")).code()).isEqualTo(3);
  }

  @Test
  void aSoakCatchesANativeLeakAndNotItsAbsence() throws Exception {
    assumeTrue(Libc.LINUX, "native memory comes from /proc");
    Shell shell = new Shell(folder);

    Shell.Exit exit =
        shell.run(
            shell.jarWithPlugins(
                "run --mode benchmark --rounds 1 --out out --study soak --entries 1000 --seconds 3 --store leaks,lmdb-agrona"));

    exit.assertSuccess();
    assertThat(Reports.answers(shell.results("out")))
        .singleElement()
        .asString()
        .containsPattern("the native memory of leaks grows by [\\d.]+ GiB an hour")
        .contains("too short to tell a leak from a write buffer")
        .doesNotContain("Agrona) grows");
  }

  @Test
  void allocatorsAndCollectorsAreAxes() throws Exception {
    assumeTrue(Libc.LINUX, "the allocators are Linux's");
    Shell shell = new Shell(folder);

    shell
        .run(
            shell.jar(
                "run --out out --study soak --store lmdb-agrona --allocator arenas,jemalloc --collector zgc"))
        .assertSuccess();

    List<CellResult> cells = shell.results("out").cells();
    assertThat(cells)
        .extracting(result -> result.cell().storeSpec().allocator())
        .containsExactly(Allocator.ARENAS, Allocator.JEMALLOC);
    assertThat(cells.get(0).cell().storeSpec().jvmFlags()).containsExactly("-XX:+UseZGC");
    assertThat(cells.get(0).rounds(new Slice(null, 0.1), Metric.NATIVE).estimate().value())
        .isBetween(10e6, 2e9);
    assertThat(cells.get(1).problem().map(Outcome.Unmeasured::cause).orElse("installed"))
        .contains("installed");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--read 100 --strict | --strict has no service level",
        "--slo p99<2ms | applies to traffic",
        "--study queue --keys int | needs keys with a prefix",
        "--read 100 --project 1M | --project sizes bulk passes",
        "--project 500 | cannot start from 1,000",
        "--project 3B --keys int | int keys are too short",
        "--read 100 --collector cms | unknown collector"
      })
  void whatCannotBeAnsweredIsRefused(String flags, String cause) throws IOException {
    new Shell(folder).call("run --dry-run " + flags).assertRefusal(cause);
  }

  @Test
  void dataBeyondMemoryIsUnsupportedOnASmallDiskAndSaysWhatWouldHelp() throws Exception {
    Shell shell = new Shell(folder);

    Shell.Exit exit =
        shell.runOnOwnDisk(
            "size=8m",
            shell.jar("run --mode benchmark --study beyond-memory --dir disk --dry-run"));

    assertThat(exit.out())
        .contains("Unsupported: data beyond this machine's", "give --dir a larger disk");
  }

  @Test
  void allStudiesTakeFlagsThatSuitEach() throws IOException {
    new Shell(folder)
        .call("run --dry-run --study all --value-size 8 --rate 5k --miss 10 --durability none")
        .assertSuccess();
  }
}

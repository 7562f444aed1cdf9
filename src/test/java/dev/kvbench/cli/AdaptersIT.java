package dev.kvbench.cli;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.kvbench.study.Cells;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the stores do, and must not do, inside a run. */
@Tag("slow")
class AdaptersIT {
  private static final String ONE_SHAPE = "run --study small-values --keys bytes32 --order random";

  private Shell shell;

  @BeforeEach
  void enter(@TempDir Path folder) {
    shell = new Shell(folder);
  }

  @Test
  void aFaultyAdapterFailsItsCellsAndNoOthers() throws Exception {
    String stores =
        "drops-an-entry,wrong-byte,wrong-byte-by-key,out-of-order,out-of-order-backwards,mvstore";
    Shell.Exit exit =
        shell.run(
            shell.jarWithPlugins(
                ONE_SHAPE + " --operation write,readKey,readRev --out out --store " + stores));
    assertThat(exit.code()).as(exit.err()).isEqualTo(1);
    assertThat(shell.csv("out/results.csv"))
        .filteredOn(row -> Set.of("time", "").contains(row.get("metric")))
        .satisfies(
            rows ->
                assertThat(
                        rows.stream()
                            .collect(
                                groupingBy(
                                    row -> row.get("store"),
                                    Collectors.mapping(row -> row.get("status"), joining(" ")))))
                    .containsOnly(
                        entry("drops-an-entry", "failed failed failed"),
                        entry("wrong-byte", "failed failed failed"),
                        entry("wrong-byte-by-key", "ok failed ok"),
                        entry("out-of-order", "failed failed failed"),
                        entry("out-of-order-backwards", "ok ok failed"),
                        entry("mvstore", "ok ok ok")));
    assertThat(Jsoup.parse(shell.folder().resolve("out/index.html")).select("#method").text())
        .contains(
            "verification failed: the value of entry 7 is wrong at byte 50",
            "its data could not be loaded");
    assertThat(shell.temp()).isEmptyDirectory();
  }

  @Test
  void rocksDbAndLevelDbHaveTableFilesWheneverTheyAreRead() throws Exception {
    shell
        .run(shell.jarWithPlugins(ONE_SHAPE + " --store rocksdb-spy,leveldb-spy --out out"))
        .assertSuccess();
    assertThat(shell.csv("out/results.csv"))
        .filteredOn(row -> row.get("metric").equals("time"))
        .hasSize(12);
  }

  @Test
  void storesOnTheHeapLoadAsMuchAsTheHeapHolds() throws Exception {
    List<String> command =
        new ArrayList<>(
            shell.jar(
                ONE_SHAPE
                    + " --store mvstore,xodus --operation write --entries 30k --value-size 4k --out out"));
    command.add(1, "-Xmx128m");
    shell.run(command).assertSuccess();
    assertThat(shell.csv("out/results.csv"))
        .filteredOn(row -> row.get("metric").equals("disk"))
        .hasSize(2)
        .allMatch(row -> Long.parseLong(row.get("value")) > 120_000_000);
  }

  @Test
  void noStoreOpensAnInternetSocket() throws Exception {
    List<String> traced =
        new ArrayList<>(shell.strace("execve,connect,bind,sendto,sendmsg,sendmmsg"));
    traced.addAll(shell.jar(ONE_SHAPE + " --operation write,readKey"));
    shell.run(traced).assertSuccess();
    List<String> calls = Files.readAllLines(shell.folder().resolve("trace"));
    assertThat(calls)
        .as("the trace follows the workers")
        .filteredOn(call -> call.contains("-XX:CompileCommandFile"))
        .hasSameSizeAs(Cells.BUILT_IN);
    assertThat(calls).noneMatch(call -> call.contains("AF_INET"));
  }
}

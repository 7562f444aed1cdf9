package dev.kvbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.powercut.Fuse;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Slice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs in the Maven profile "native" only. */
class NativeStoresIT {
  private static final List<String> BRIDGED =
      List.of("mdbx", "redb", "sled", "mmdb", "bbolt", "badger");

  /** The studies that are left out make the same calls as these, with other sizes or shares. */
  private static final List<String> STUDIES =
      List.of(
          "small-values",
          "large-values",
          "batch-size",
          "lookups",
          "ranges",
          "churn",
          "live",
          "growth",
          "threads",
          "cold-cache",
          "durability",
          "compression",
          "recovery");

  /** These need their own keys. */
  private static final List<String> ON_PREFIXES = List.of("queue", "time-series");

  @TempDir Path folder;

  @Test
  void theyRunEveryKindOfWorkAndTheReportSetsThemApartWithTheCostOfCrossing() throws Exception {
    // Nothing else runs in this profile, so each of two cores takes a shard.
    FutureTask<Results> first = new FutureTask<>(() -> runShard(1));
    new Thread(first).start();
    runShard(2);
    assertThat(first.get().run().command()).startsWith("./run-bench.sh --native smoketest");
    Shell shell = new Shell(folder);
    run("prefixes", ON_PREFIXES, "");
    shell.run(shell.jar("merge 1/run 2/run prefixes/run --out run")).assertSuccess();
    Results results = shell.results("run");
    List<CellResult> ok = results.cells().stream().filter(CellResult::ok).toList();
    for (StoreFacts store : results.stores()) {
      assertThat(
              ok.stream()
                  .map(CellResult::cell)
                  .filter(cell -> cell.store().equals(store.id()))
                  .map(Cell::study)
                  .distinct())
          .as(store.id())
          .containsExactlyInAnyOrderElementsOf(Iterables.concat(STUDIES, ON_PREFIXES));
    }
    assertThat(ok)
        .filteredOn(result -> result.cell().operation() != Operation.RECOVER)
        .allMatch(
            result ->
                result.has(Slice.WHOLE, Metric.BRIDGE) == BRIDGED.contains(result.cell().store()));

    Document page = Jsoup.parse(folder.resolve("run/index.html").toFile());
    assertThat(page.select("#study-small-values").text())
        .contains("reached through kvbench's bridge", "into Rust, write ", "into Go, write ");
    assertThat(
            page.selectFirst("#study-small-values table:contains(Of which the bridge)")
                .select("tbody td:last-child")
                .eachText())
        .hasSize(6)
        .allMatch(cost -> cost.endsWith("s"));
  }

  @Test
  void onlyTheLevelsThatHaveACaveatFailAPowerCut() throws Exception {
    Fuse.assume();
    PowerCutIT.assertCaveatsHold(run("cuts", List.of("power-cut"), ""));
  }

  private Results runShard(int shard) throws IOException, InterruptedException {
    return run(String.valueOf(shard), STUDIES, " --keys bytes32 --shard %d/2".formatted(shard));
  }

  private Results run(String name, List<String> studies, String flags)
      throws IOException, InterruptedException {
    Shell shell = new Shell(Files.createDirectory(folder.resolve(name)));
    String run =
        "run --study %s --order random --out run --store sqlite,%s%s"
            .formatted(String.join(",", studies), String.join(",", BRIDGED), flags);
    shell.runWithSystemd("exit 1", shell.jar(run)).assertSuccess();
    return shell.results("run");
  }
}

package dev.kvbench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.imports.JmhFiles;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.result.ResultsFile;
import dev.kvbench.result.RunPart;
import dev.kvbench.result.SampleRuns;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Mode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Importing, comparing, sharding and merging. */
class HistoryIT {
  private static final String RUN =
      "run --study small-values,page-alignment,ranges --store lmdb-agrona,chronicle --operation write,readRange";

  @TempDir Path folder;
  private Shell shell;

  @BeforeEach
  void start() {
    shell = new Shell(folder);
  }

  @Test
  @Tag("slow")
  void threeShardsMergeToTheCellsOfTheWholeRunWhoseJmhFileImports() throws Exception {
    shell.run(shell.jar(RUN + " --out whole")).assertSuccess();
    Map<Object, Integer> shardOfPanel = new HashMap<>();
    for (int shard = 1; shard <= 3; shard++) {
      shell.run(shell.jar(RUN + " --shard " + shard + "/3 --out s" + shard)).assertSuccess();
      for (CellResult result : shell.results("s" + shard).cells()) {
        Cell cell = result.cell();
        Object panel =
            cell.study().equals("page-alignment")
                ? cell.study()
                : List.of(cell.study(), cell.data());
        shardOfPanel.putIfAbsent(panel, shard);
        assertThat(shardOfPanel).containsEntry(panel, shard);
      }
    }
    shell.call("merge s1 s3 --out merged").assertRefusal("shard 2/3 of the run in s1 is missing");
    shell.call("merge s1 s2 s3 --out whole").assertRefusal("holds another run");
    shell.call("merge s3 s1 s2 --out merged").assertSuccess();

    Results whole = shell.results("whole");
    Results merged = shell.results("merged");
    assertThat(merged.cells().stream().map(CellResult::cell).toList())
        .isEqualTo(whole.cells().stream().map(CellResult::cell).toList());
    assertThat(merged.studies()).isEqualTo(whole.studies());
    assertThat(merged.run().command()).isEqualTo(whole.run().command());
    assertThat(merged.parts())
        .extracting(RunPart::environment)
        .hasSize(3)
        .contains(shell.results("s2").environment());
    shell.call("compare whole merged --fail-above 5%").assertRefusal("whole is a smoketest");
    shell.call("compare whole/jmh.json merged --fail-above 5%").assertRefusal("is a smoketest");

    shell.call("report whole/jmh.json --out imported").assertSuccess();
    assertThat(times("imported")).hasSize(12).isEqualTo(times("whole"));
  }

  @Test
  void aShardWithNoChartSucceeds() throws Exception {
    Shell.Exit exit = shell.run(shell.jar("run --read 100 --store mvstore --shard 2/2 --out s2"));
    exit.assertSuccess();
    assertThat(exit.out()).contains("none for this one");
    assertThat(shell.results("s2").cells()).isEmpty();
  }

  @Test
  void anyonesCsvIsChartedWithItsSecondaryMetrics() throws Exception {
    Files.writeString(folder.resolve("theirs.csv"), JmhFiles.CSV);
    shell.call("report theirs.csv --out page").assertSuccess();
    Document page = Jsoup.parse(folder.resolve("page/index.html").toFile());
    assertThat(page.select("figcaption b").eachText())
        .containsExactly(
            "readKey",
            "p0.99, readKey",
            "lib=\"=x <b>\" num=7",
            "gc.alloc.rate, lib=\"=x <b>\" num=7");
    assertThat(page.text()).contains("JMH's 99.9% interval", "1,400 to 1,600");
    Files.move(folder.resolve("theirs.csv"), folder.resolve("results.csv"));
    shell
        .call("report results.csv --out .")
        .assertRefusal("results.csv was not written by kvbench");
  }

  @Test
  void equalRunsPassTheGateASlowdownFailsItAndMoreRunsDrawATrend() throws Exception {
    Random random = new Random(1);
    for (String run : List.of("base", "same", "slow")) {
      double time = run.equals("slow") ? 120 : 100;
      ResultsFile.write(
          SampleRuns.run(
              Mode.BENCHMARK,
              5,
              SampleRuns.read(
                  "a",
                  DoubleStream.generate(() -> time * Math.exp(0.01 * random.nextGaussian()))
                      .limit(5)
                      .toArray())),
          Files.createDirectory(folder.resolve(run)));
    }
    Shell.Exit same = shell.run(shell.jar("compare base same --fail-above 5%"));
    same.assertSuccess();
    assertThat(same.out())
        .containsPattern("readKey time +a .* equivalent +passed")
        .contains("Passed");

    Shell.Exit slow = shell.call("compare base same slow --fail-above 5% --out page");
    assertThat(slow.code()).isOne();
    assertThat(slow.out()).containsPattern("\\+(19|20|21)\\.\\d% .* worse +regressed");
    assertThat(folder.resolve("page/report.md"))
        .content(UTF_8)
        .contains("**Regressed against base", "| Figure | base | same | slow |");
    assertThat(
            Jsoup.parse(folder.resolve("page/index.html").toFile())
                .selectFirst("#trends .chart script")
                .data())
        .contains("\"name\":\"same\"");
    assertThat(folder.resolve("page/answer.json"))
        .content(UTF_8)
        .contains("\"question\" : \"gate\"", "\"decided\" : true");
    shell.call("compare base slow --out page").assertSuccess();
    shell.call("compare base slow --out base").assertRefusal("base holds a run");
  }

  private Map<String, Long> times(String out) throws IOException {
    return shell.csv(out + "/results.csv").stream()
        .filter(row -> row.get("metric").equals("time") && row.get("operation").equals("write"))
        .collect(
            Collectors.toMap(
                row ->
                    Stream.of("store", "entries", "keys", "valueSize", "order", "options", "unit")
                        .map(row::get)
                        .collect(joining(" ")),
                row -> Math.round(1000 * Double.parseDouble(row.get("value")))));
  }
}

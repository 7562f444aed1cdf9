package dev.kvbench.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.Fixtures;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.result.ResultsFile;
import dev.kvbench.result.SampleRuns;
import dev.kvbench.spec.Mode;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class RatiosCsvTest {
  @Test
  void eachPairHasOneRowWithTheVerdictOnTheLaterStore() throws IOException {
    Results results =
        SampleRuns.run(
            Mode.BENCHMARK,
            3,
            SampleRuns.read("a", 100, 200, 300),
            SampleRuns.read("b", 371, 742, 1_113),
            SampleRuns.read("=c", 101, 202, 303));

    assertThat(RatiosCsv.render(results).lines())
        .containsExactly(
            "study,operation,entries,keys,valueSize,order,threads,options,metric,store,against,ratio,low,high,verdict",
            "study,readKey,1000,int,100,random,1,,time,b,a,3.71,3.71,3.71,worse",
            "study,readKey,1000,int,100,random,1,,time,'=c,a,1.01,1.01,1.01,equivalent",
            "study,readKey,1000,int,100,random,1,,time,'=c,b,0.2722,0.2722,0.2722,better");
  }

  @Test
  void oneRoundIsInconclusiveAndASmoketestHasNoRatioOfTimes() throws IOException {
    CellResult[] cells = {SampleRuns.read("a", 100), SampleRuns.read("b", 900)};

    assertThat(RatiosCsv.render(SampleRuns.run(Mode.BENCHMARK, 1, cells)))
        .endsWith(",b,a,9,,,inconclusive\n");
    assertThat(RatiosCsv.render(SampleRuns.run(Mode.SMOKETEST, 1, cells))).hasLineCount(1);
  }

  @Test
  void theReferenceRunRanksNoTailWithoutARateAndCallsHigherThroughputBetter() throws IOException {
    List<String> rows = RatiosCsv.render(ResultsFile.read(Fixtures.LARGE_RUN)).lines().toList();

    assertThat(rows).doesNotHaveDuplicates().noneMatch(row -> row.contains(",p99,"));
    assertThat(rows)
        .filteredOn(row -> row.contains(",throughput,") && row.endsWith(",better"))
        .isNotEmpty()
        .noneMatch(row -> row.matches(".*,0\\.\\d+,[\\d.]+,[\\d.]+,better"));
  }
}

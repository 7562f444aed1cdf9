package dev.kvbench.imports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kvbench.model.BadInputException;
import dev.kvbench.text.TextFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class JmhFileTest {
  @TempDir Path folder;

  @Test
  void aStoresPassIsPerEntryAndAnyOtherScoreKeepsItsUnit() throws IOException {
    assertThat(rows(JmhFiles.CSV))
        .containsExactly(
            "f,rocksdb,readKey,1000000,int,100,random,1,mode=sample,ok,time,1500.25,1400.25,1600.25,ns/entry",
            "f,rocksdb,readKey,1000000,int,100,random,1,mode=sample,ok,p0.99,2000,,,ns/entry",
            "f,,a.b.Sum.loop,,,,,2,\"lib=\"\"=x <b>\"\" mode=thrpt num=7\",ok,score,120.5,,,ops/min",
            "f,,a.b.Sum.loop,,,,,2,\"lib=\"\"=x <b>\"\" mode=thrpt num=7\",ok,gc.alloc.rate,3.125,2.625,3.625,MB/sec");
  }

  @ParameterizedTest
  @CsvSource({
    "avgt, ns/op, 2e6",
    "avgt, us/op, 2e3",
    "ss, ms/op, 2",
    "sample, s/op, 0.002",
    "avgt, min/op, 3.333333333333333e-5",
    "thrpt, ops/ms, 0.5",
    "thrpt, ops/s, 500",
    "thrpt, ops/hr, 1.8e6",
    "thrpt, ops/day, 4.32e7"
  })
  void twoMillisecondsAPassIsTheSameInEveryModeAndUnit(String mode, String unit, double score)
      throws IOException {
    String json =
        JmhFiles.result("dev.kvbench.jmh.Xodus.readSeq", mode, unit, "\"num\": \"1000\"", score);
    assertThat(rows("[" + json + "]"))
        .containsExactly("f,xodus,readSeq,1000,,,,1,,ok,time,2000,,,ns/entry");
  }

  static Stream<String> savedOtherwise() {
    String clean = JmhFiles.CSV;
    return Stream.of(
        "\uFEFF" + clean.replace("\n", "\r\n"),
        clean.replace(',', ';').replaceAll("(\\d)\\.(\\d{6})", "$1,$2"),
        clean.replaceAll("(\\d+)\\.(\\d{6})", "\"$1,$2\""),
        clean
            .replace("1500.250000", "\"1,500.25\"")
            .replace("2000.000000", "\"2,000\"")
            .replace("1000000", "1E+06"),
        "[old] results\n\n"
            + clean
                .replace("\n", "\n,,,\n")
                .replace("true", "TRUE")
                .replace("intKey", "Int Key")
                .replace("\"Score\"", "SCORE"),
        clean.replace("·", "" + TextFile.REPLACEMENT));
  }

  @ParameterizedTest
  @MethodSource("savedOtherwise")
  void aFileSavedOtherwiseGivesTheSameRows(String csv) throws IOException {
    assertThat(rows(csv)).isEqualTo(rows(JmhFiles.CSV));
  }

  @Test
  void aResultWithNoScoreFailsAndARepeatedOneIsKept() throws IOException {
    String one = JmhFiles.result("a.B.c", "ss", "s/op", "", 4);
    assertThat(rows("[" + one + "," + one + "][" + one.replace("4.0,", "\"NaN\",") + "]"))
        .containsExactly(
            "f,,a.B.c,,,,,1,,ok,score,4,,,s/op",
            "f,,a.B.c,,,,,1,repeat=2,ok,score,4,,,s/op",
            "f,,a.B.c,,,,,1,repeat=3,failed,,,,,");
  }

  @Test
  void aForkOfSamplesIsTheirWeightedMean() throws IOException {
    String json =
        JmhFiles.result("a.B.c", "sample", "us/op", "", 1)
            .replace(
                "\"rawData\": [[1.0]]",
                "\"rawDataHistogram\": [[[[1, 3]], [[5, 1]]], [[[7, 2]]], []]");
    assertThat(read("[" + json + "]").scores().get(0).forks()).containsExactly(2.0, 7.0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "[] | holds no results",
        "[{\"benchmark\": \"a\" | line 1: its JSON breaks off",
        "[{\"benchmark\": \"a\"}] | line 1: this is no JMH result, having no 'mode'",
        "[1] | having no 'benchmark'",
        "hello | is neither JMH's JSON nor a CSV",
        "Benchmark,Score | the header has no column Mode",
        "Benchmark;Mode;Threads;Score;Unit~a;ss;1;1,234;s/op | line 2: Score '1,234' may have decimals or thousands",
        "Benchmark,Mode,Threads,Score,Unit~a,ss,1,fast,s/op | line 2: Score cannot be 'fast'",
        "Benchmark,Mode,Threads,Score,Unit~a,ss,1,1,5,s/op | line 2: it has more cells than the header",
        "Benchmark,Mode,Threads,Score,Unit~a:b,ss,1,1,s/op | line 2: this secondary result has no primary one"
      })
  void whatCannotBeReadIsRefusedWithItsCause(String content, String message) {
    assertThatThrownBy(() -> read(content.replace('~', '\n')))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void deepNestingIsRefused() {
    assertThatThrownBy(() -> read("[".repeat(100_000)))
        .hasMessageContaining("nests deeper than 32");
  }

  private List<String> rows(String content) throws IOException {
    return ImportedCsv.render(List.of(read(content))).lines().skip(1).toList();
  }

  private JmhFile read(String content) throws IOException {
    return JmhFile.read(Files.writeString(folder.resolve("f"), content), "f", JmhFiles.KNOWN);
  }
}

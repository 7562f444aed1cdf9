package dev.kvbench.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.result.ResultsFile;
import dev.kvbench.result.StudyFacts;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.KeyType;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Order;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The run and the report that the project publishes. */
class ReferenceTest {
  private static final Path RUN = Path.of("results/reference");
  private static final Path PUBLISHED = Path.of("report");
  private static final Pattern ABSOLUTE_PATH = Pattern.compile("[\\s\"'=(]/[\\w.-]+/");

  @Test
  void itsReportShowsEveryStudyAndStoreAndThePublishedFigures(@TempDir Path fresh)
      throws IOException {
    Document page = Jsoup.parse(ReportFiles.rewrite(RUN, fresh));
    Results results = ResultsFile.read(RUN);

    assertThat(page.select("article").eachAttr("id"))
        .containsAll(Lists.transform(results.studies(), study -> "study-" + study.name()))
        .containsAll(Lists.transform(results.stores(), store -> "store-" + store.id()));
    assertThat(page.selectFirst(".ranking").select("tbody th").eachText())
        .containsExactlyInAnyOrderElementsOf(
            results.stores().stream()
                .filter(store -> !store.id().contains("@"))
                .map(StoreFacts::label)
                .toList());
    assertThat(Files.size(fresh.resolve("report.md"))).isLessThan(65_536);
    assertThat(fresh.resolve("report.md"))
        .content(UTF_8)
        .contains(Lists.transform(results.studies(), StudyFacts::name));
    // The page may be laid out by an earlier release, but its figures are always this run's.
    String published =
        Reports.download(Jsoup.parse(PUBLISHED.resolve("index.html")), "results.csv");
    assertThat(published.equals(Files.readString(fresh.resolve("results.csv"))))
        .as("report/ is of another run; run ./run-bench.sh report %s --out %s", RUN, PUBLISHED)
        .isTrue();
  }

  @Test
  void theAnswerInTheReadmeIsThePublishedOne() throws IOException {
    String quoted =
        Files.readAllLines(Path.of("README.md")).stream()
            .filter(line -> line.startsWith("> "))
            .map(line -> line.substring(2))
            .collect(joining(" "));

    assertThat(quoted).startsWith("**For ");
    assertThat(PUBLISHED.resolve("report.md")).content(UTF_8).contains(quoted);
  }

  @Test
  void itIsAFinishedBenchmarkWithAMillionEntriesInEveryStore() {
    Results results = ResultsFile.read(RUN);
    DataShape headline = new DataShape(1_000_000, KeyType.parse("bytes32"), 100, Order.RANDOM);

    assertThat(results.isBenchmark()).isTrue();
    assertThat(results.complete()).isTrue();
    assertThat(
            results.cells().stream()
                .filter(CellResult::ok)
                .map(CellResult::cell)
                .filter(cell -> cell.operation() == Operation.WRITE && cell.data().equals(headline))
                .map(Cell::store)
                .filter(id -> !id.contains("@"))
                .distinct())
        .hasSize(19);
  }

  @Test
  void itsPageNamesEveryStudy() throws IOException {
    assertThat(Path.of("docs/reference.md"))
        .content(UTF_8)
        .contains(
            Lists.transform(ResultsFile.read(RUN).studies(), one -> "| `" + one.name() + "`"));
  }

  @Test
  void theTimesInTheReadmeAreThePublishedOnes() throws IOException {
    List<String> published = Files.readAllLines(PUBLISHED.resolve("report.md"));
    List<String> quoted =
        Files.readAllLines(Path.of("README.md")).stream()
            .filter(line -> line.endsWith(" MiB |"))
            .toList();

    assertThat(quoted).isNotEmpty();
    for (String row : quoted) {
      String withIntervals =
          Splitter.on(" |")
              .omitEmptyStrings()
              .splitToStream(row)
              .map(Pattern::quote)
              .collect(joining(".* \\|", "", " \\|"));
      assertThat(published).as(row).anyMatch(line -> line.matches(withIntervals));
    }
  }

  @Test
  void itIsSmallAndNamesNoLocalPath() throws IOException {
    Path file = ResultsFile.fileOf(RUN);

    // Git ignores the report's CSV files, which the page has as downloads.
    long report =
        Stream.of("index.html", "report.md", "answer.json")
            .mapToLong(name -> PUBLISHED.resolve(name).toFile().length())
            .sum();

    assertThat(Files.size(file) + report).isLessThan(10_000_000);
    assertThat(Files.readAllLines(file).stream().filter(ABSOLUTE_PATH.asPredicate())).isEmpty();
  }
}

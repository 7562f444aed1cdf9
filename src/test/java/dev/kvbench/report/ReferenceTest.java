package dev.kvbench.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import dev.kvbench.model.Cell;
import dev.kvbench.model.DataShape;
import dev.kvbench.model.KeyType;
import dev.kvbench.model.Operation;
import dev.kvbench.model.Order;
import dev.kvbench.model.StudyFacts;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.result.ResultsFile;
import dev.kvbench.study.Studies;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The run and the report that the project publishes. */
class ReferenceTest {
  private static final Path RUN = Path.of("results/reference");
  private static final Path PUBLISHED = Path.of("report");
  private static final Pattern GZIPPED = Pattern.compile("data-gzip=\"([^\"]*)\"");
  private static final Pattern ABSOLUTE_PATH = Pattern.compile("[\\s\"'=(]/[\\w.-]+/");

  @Test
  void thePublishedReportIsWhatTheGeneratorMakes(@TempDir Path fresh) throws IOException {
    ReportFiles.rewrite(RUN, fresh);

    for (String name : List.of("index.html", "report.md", "results.csv")) {
      assertThat(digest(PUBLISHED.resolve(name)))
          .as("%s is stale; run ./run-bench.sh report %s --out %s", name, RUN, PUBLISHED)
          .isEqualTo(digest(fresh.resolve(name)));
    }
  }

  @Test
  void itIsAFinishedBenchmarkWithAMillionEntriesInEveryStore() {
    Results results = ResultsFile.read(RUN);
    DataShape headline = new DataShape(1_000_000, KeyType.parse("bytes32"), 100, Order.RANDOM);

    assertThat(results.ranks()).isTrue();
    assertThat(results.complete()).isTrue();
    assertThat(
            results.cells().stream()
                .filter(CellResult::ok)
                .map(CellResult::cell)
                .filter(cell -> cell.operation() == Operation.WRITE && cell.data().equals(headline))
                .map(Cell::store)
                .distinct())
        .hasSize(17);
  }

  @Test
  void itHoldsEveryShippedStudy() {
    assertThat(ResultsFile.read(RUN).studies())
        .extracting(StudyFacts::name)
        .containsExactlyInAnyOrderElementsOf(Studies.NAMES);
  }

  @Test
  void itIsSmallAndNamesNoLocalPath() throws IOException {
    Path file = ResultsFile.fileOf(RUN);

    assertThat(Files.size(file)).isLessThan(10_000_000);
    assertThat(Files.readAllLines(file).stream().filter(ABSOLUTE_PATH.asPredicate())).isEmpty();
  }

  /** What is gzipped counts unpacked, since each JDK's zlib may pack it in its own way. */
  private static HashCode digest(Path file) throws IOException {
    String text = Files.readString(file);
    Matcher gzipped = GZIPPED.matcher(text);
    if (!gzipped.find()) {
      return Hashing.sha256().hashString(text, UTF_8);
    }
    return Hashing.sha256()
        .newHasher()
        .putString(text.substring(0, gzipped.start(1)), UTF_8)
        .putBytes(Gzipped.unpack(gzipped.group(1)))
        .putString(text.substring(gzipped.end(1)), UTF_8)
        .hash();
  }
}

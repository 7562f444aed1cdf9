package dev.kvbench.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kvbench.report.render.HtmlReport;
import dev.kvbench.report.render.MarkdownReport;
import dev.kvbench.report.view.Claim;
import dev.kvbench.report.view.Finding;
import dev.kvbench.report.view.Page;
import dev.kvbench.report.view.Report;
import dev.kvbench.report.view.RowChart;
import dev.kvbench.result.Results;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;

/** The report of a run, in the forms that tests read. */
public final class Reports {
  private Reports() {}

  /** Every sentence of it is first held against its tables. */
  public static Report of(Results results) {
    try {
      Report report = RunReport.of(results);
      ClaimCheck.checkAll(report);
      return report;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Each with its caution. */
  public static List<String> answers(Results results) {
    return of(results).answers().stream().map(Claim::withCaution).toList();
  }

  public static Document html(Results results) {
    return Jsoup.parse(HtmlReport.render(of(results)));
  }

  public static String markdown(Results results) {
    return MarkdownReport.render(of(results));
  }

  /** The first page of a view. */
  public static Page page(Results results, String view) {
    return of(results).views().stream()
        .filter(one -> one.id().equals(view))
        .findFirst()
        .orElseThrow()
        .pages()
        .get(0);
  }

  /** The page of the one study that {@link SampleRuns} makes. */
  public static Page study(Results results) {
    return page(results, "study-study");
  }

  /** What the charts of a page say, each after its title. */
  public static List<String> findings(Page page) {
    return page.findings()
        .flatMap(
            finding ->
                finding.claims().stream()
                    .filter(claim -> !claim.text().isEmpty())
                    .map(claim -> claim.about(finding.title()).withCaution()))
        .toList();
  }

  public static List<String> labels(Finding finding) {
    return ((RowChart) finding.chart()).rows().stream().map(RowChart.Row::label).toList();
  }

  /** A file that the HTML carries. */
  public static String download(Document html, String name) throws IOException {
    try (InputStream unpacked =
        new GZIPInputStream(
            new ByteArrayInputStream(
                Base64.getDecoder().decode(html.getElementById(name).data())))) {
      return new String(unpacked.readAllBytes(), UTF_8);
    }
  }
}

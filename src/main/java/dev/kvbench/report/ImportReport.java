package dev.kvbench.report;

import com.google.common.collect.Lists;
import dev.kvbench.imports.ImportedCsv;
import dev.kvbench.imports.JmhFile;
import dev.kvbench.imports.Reading;
import dev.kvbench.imports.Score;
import dev.kvbench.report.view.Block;
import dev.kvbench.report.view.Claim;
import dev.kvbench.report.view.Finding;
import dev.kvbench.report.view.Page;
import dev.kvbench.report.view.Report;
import dev.kvbench.report.view.RowChart;
import dev.kvbench.report.view.Table;
import dev.kvbench.report.view.View;
import dev.kvbench.stats.Estimate;
import dev.kvbench.stats.Groups;
import dev.kvbench.text.Counts;
import dev.kvbench.text.Names;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * What {@code report} says of JMH's files. It calls no winner: they do not hold rounds to judge by.
 */
final class ImportReport {
  private static final String CAUTION =
      "kvbench neither measured nor verified these figures, and calls no winner.";
  private static final String LEGEND =
      "These figures are imported. A range is JMH's own 99.9% interval, over the iterations of all forks pooled, which leaves out much of the spread between runs; it is not the 95% interval over rounds of a kvbench run.";
  private static final String PER_ENTRY =
      "A store's times are per entry: the time of a whole pass, divided by num. A write's leaves out settling.";

  /** A page with more would be slow to open. */
  private static final int MOST_CHARTS = 24;

  private static final int MOST_ROWS = 40;

  /** More kinds of row than this get no switch each. */
  private static final int MOST_SWITCHES = 40;

  private ImportReport() {}

  static Report of(List<JmhFile> files) throws IOException {
    List<String> warnings = new ArrayList<>();
    List<Page> pages = new ArrayList<>();
    Set<String> kinds = new LinkedHashSet<>();
    for (JmhFile file : files) {
      for (List<ImportedChart> group : Groups.of(ImportedChart.in(file), ImportedChart::heading)) {
        group.forEach(chart -> chart.bars().forEach(bar -> kinds.add(bar.kind())));
        List<List<ImportedChart>> chunks =
            Lists.partition(
                group.stream().flatMap(chart -> chart.split(MOST_ROWS).stream()).toList(),
                MOST_CHARTS);
        for (int place = 0; place < chunks.size(); place++) {
          pages.add(
              page(
                  Words.numbered(file.name() + ": " + group.get(0).heading(), place, chunks.size()),
                  chunks.get(place)));
        }
      }
      long failed = file.scores().stream().filter(score -> !score.ok()).count();
      if (failed > 0) {
        warnings.add(
            "%s has no usable score for %s: it is NaN, or too small for the file's decimals (JMH's -tu sets the unit)."
                .formatted(file.name(), Counts.of(failed, "result")));
      }
      if (file.smoketest()) {
        warnings.add(
            file.name()
                + " is of a smoketest. It shows that the stores work, not how fast they are.");
      }
    }
    long results = files.stream().mapToLong(file -> file.scores().size()).sum();
    List<Block> method =
        new ArrayList<>(List.of(new Block.Summary(new Block.Note(LEGEND)), new Block.Downloads()));
    files.stream()
        .filter(file -> !file.traits().isEmpty())
        .forEach(file -> method.add(Table.ofProperties(file.traits()).titled(file.name())));
    return new Report(
        Report.TITLE,
        Counts.of(results, "result") + " from " + Counts.of(files.size(), "JMH file"),
        files.stream().anyMatch(JmhFile::smoketest) ? "A smoketest's times are noise." : "",
        warnings,
        kinds.stream()
            .filter(any -> kinds.size() <= MOST_SWITCHES)
            .map(kind -> new Report.StoreName(kind, kind, kind, false))
            .toList(),
        Map.of(),
        List.of(
            new View("overview", "", "Scores", true, pages),
            new View(
                "method",
                "",
                "Method",
                true,
                List.of(new Page("", "How was this measured?", method)))),
        List.of(
            new Report.Download(
                Downloads.RESULTS,
                "Every score, with JMH's 99.9% interval as low and high.",
                ImportedCsv.render(files))));
  }

  private static Page page(String title, List<ImportedChart> group) {
    Table numbers = table(group, score -> Map.of("score", score.primary()));
    List<Finding> charts =
        charts(
            group,
            ImportedChart::title,
            score -> Optional.of(score.primary()).filter(any -> score.ok()),
            true);
    List<Block> blocks =
        new ArrayList<>(
            List.of(
                new Block.Findings(charts),
                new Block.Folded("The numbers", new Block.Summary(numbers))));
    List<String> labels =
        group.stream()
            .flatMap(chart -> chart.bars().stream())
            .flatMap(bar -> bar.score().secondary().keySet().stream())
            .distinct()
            .sorted()
            .toList();
    if (!labels.isEmpty()) {
      List<Finding> secondary =
          labels.stream()
              .flatMap(
                  label ->
                      charts(
                          group,
                          chart -> label + ", " + chart.title(),
                          score ->
                              Optional.ofNullable(score.secondary().get(label))
                                  .filter(Reading::known),
                          false)
                          .stream())
              .toList();
      blocks.add(
          new Block.Folded(
              "Secondary metrics: " + Names.brief(String.join(", ", labels)),
              new Block.Findings(secondary),
              table(group, Score::secondary)));
    }
    boolean ofStores = group.get(0).bars().get(0).score().pass().isPresent();
    return new Page(
        title,
        "What did JMH measure?",
        List.of(new Claim(answer(group.get(0)), CAUTION, List.of(numbers))),
        ofStores ? List.of(LEGEND, PER_ENTRY) : List.of(LEGEND),
        blocks);
  }

  private static String answer(ImportedChart chart) {
    List<ImportedChart.Bar> bars = chart.bars().stream().filter(bar -> bar.score().ok()).toList();
    if (bars.isEmpty()) {
      return chart.title() + ": there is no usable score.";
    }
    String unit = bars.get(0).score().primary().normalized().unit();
    return "%s: the scores ran %s."
        .formatted(
            chart.title(),
            Words.range(
                bars,
                ImportedChart.Bar::label,
                bar -> bar.score().primary().normalized().value(),
                value -> Amounts.of(value, unit)));
  }

  /** Which way is better is known of a primary score only. */
  private static List<Finding> charts(
      List<ImportedChart> group,
      Function<ImportedChart, String> title,
      Function<Score, Optional<Reading>> figure,
      boolean primary) {
    List<Finding> charts = new ArrayList<>();
    for (ImportedChart chart : group) {
      Score first = chart.bars().get(0).score();
      Optional<String> unit =
          chart.bars().stream()
              .flatMap(bar -> figure.apply(bar.score()).stream())
              .map(any -> any.normalized().unit())
              .findFirst();
      if (unit.isEmpty() && !primary) {
        continue;
      }
      int sign = primary && first.higherIsBetter() ? -1 : 1;
      List<RowChart.Row> rows =
          chart.bars().stream()
              .map(
                  bar ->
                      figure
                          .apply(bar.score())
                          .map(Reading::normalized)
                          .filter(any -> unit.equals(Optional.of(any.unit())))
                          .map(
                              known ->
                                  RowChart.Row.of(
                                      bar.label(),
                                      bar.kind(),
                                      new Estimate(known.value(), known.interval()),
                                      Amounts.brief(known.value(), known.unit())))
                          .orElseGet(
                              () -> RowChart.Row.absent(bar.label(), bar.kind(), "no figure")))
              .sorted(
                  Comparator.comparingDouble(
                      row -> row.value() == null ? Double.MAX_VALUE : sign * row.value()))
              .toList();
      String per = unit.orElse("").replaceFirst("^ns/", "time per ");
      charts.add(
          new Finding(
              title.apply(chart),
              per
                  + (!primary
                      ? "."
                      : first.higherIsBetter() ? "; higher is better." : "; lower is better."),
              new RowChart(Amounts.axisOf(unit.orElse("")), null, rows)
                  .withLegend("A line is JMH's 99.9% interval.")));
    }
    return charts;
  }

  private static Table table(
      List<ImportedChart> group, Function<Score, Map<String, Reading>> figures) {
    List<Table.Row> rows = new ArrayList<>();
    for (ImportedChart chart : group) {
      for (ImportedChart.Bar bar : chart.bars()) {
        figures
            .apply(bar.score())
            .forEach(
                (name, reading) ->
                    rows.add(
                        Table.Row.of(
                            bar.kind(),
                            bar.label(),
                            chart.title(),
                            name,
                            reading.known() && bar.score().ok()
                                ? Formats.number(reading.value())
                                : "no figure",
                            range(reading),
                            reading.unit(),
                            reading.known() && bar.score().ok()
                                ? Amounts.of(
                                    reading.normalized().value(), reading.normalized().unit())
                                : "")));
      }
    }
    return new Table(
        "",
        List.of(
            Table.text("Benchmark"),
            Table.text("Of"),
            Table.text("Metric"),
            Table.number("Value"),
            Table.number("JMH's 99.9% interval"),
            Table.text("Unit"),
            Table.number("As charted")),
        rows);
  }

  private static String range(Reading reading) {
    return reading
        .interval()
        .map(range -> Formats.number(range.low()) + " to " + Formats.number(range.high()))
        .orElse("none");
  }
}

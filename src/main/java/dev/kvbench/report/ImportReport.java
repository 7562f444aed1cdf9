package dev.kvbench.report;

import dev.kvbench.comparison.Direction;
import dev.kvbench.imports.ImportedCsv;
import dev.kvbench.imports.JmhFile;
import dev.kvbench.imports.Reading;
import dev.kvbench.imports.Score;
import dev.kvbench.report.pages.Downloads;
import dev.kvbench.report.view.Block;
import dev.kvbench.report.view.Claim;
import dev.kvbench.report.view.Finding;
import dev.kvbench.report.view.Page;
import dev.kvbench.report.view.Report;
import dev.kvbench.report.view.RowChart;
import dev.kvbench.report.view.Table;
import dev.kvbench.report.view.View;
import dev.kvbench.report.words.Amounts;
import dev.kvbench.report.words.Formats;
import dev.kvbench.report.words.Words;
import dev.kvbench.stats.Estimate;
import dev.kvbench.stats.Groups;
import dev.kvbench.text.Counts;
import dev.kvbench.text.Names;
import java.io.IOException;
import java.util.ArrayList;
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
      "A store's times are per entry: the time of a whole pass, divided by num. A write's leaves out deferred work.";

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
        pages.addAll(
            Words.numbered(
                file.name() + ": " + group.get(0).heading(),
                group.stream().flatMap(chart -> chart.split(MOST_ROWS).stream()).toList(),
                MOST_CHARTS,
                ImportReport::page));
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
            .map(kind -> new Report.StoreName(kind, kind, kind, false, List.of()))
            .toList(),
        Map.of(),
        List.of(
            View.inText("overview", "Scores", pages),
            View.inText(
                "method", "Method", List.of(new Page("", "How was this measured?", method)))),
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
    return "%s: the scores %s."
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
      Direction better = primary ? Direction.of(first.metric()) : Direction.LOWER;
      List<RowChart.Row> rows =
          chart.bars().stream()
              .map(bar -> rowOf(bar, figure.apply(bar.score()), unit.orElse("")))
              .sorted(RowChart.Row.byValue(better.bestFirst()))
              .toList();
      String per = unit.orElse("").replaceFirst("^ns/", "time per ");
      charts.add(
          new Finding(
              title.apply(chart),
              per + (primary ? "; " + better + " is better." : "."),
              new RowChart(Amounts.axisOf(unit.orElse("")), null, rows)
                  .withLegend("A line is JMH's 99.9% interval.")));
    }
    return charts;
  }

  /** A figure in another unit than its chart's cannot be drawn there. */
  private static RowChart.Row rowOf(ImportedChart.Bar bar, Optional<Reading> figure, String unit) {
    Reading known = figure.map(Reading::normalized).orElse(null);
    if (known == null || !known.unit().equals(unit)) {
      return RowChart.Row.absent(bar.label(), bar.kind(), "no figure");
    }
    Estimate score = new Estimate(known.value(), known.interval());
    return RowChart.Row.of(bar.label(), bar.kind(), score, Amounts.brief(known.value(), unit));
  }

  private static Table table(
      List<ImportedChart> group, Function<Score, Map<String, Reading>> figures) {
    record Line(ImportedChart chart, ImportedChart.Bar bar, String metric, Reading reading) {
      boolean known() {
        return reading.known() && bar.score().ok();
      }
    }
    List<Line> lines = new ArrayList<>();
    for (ImportedChart chart : group) {
      for (ImportedChart.Bar bar : chart.bars()) {
        figures
            .apply(bar.score())
            .forEach((name, one) -> lines.add(new Line(chart, bar, name, one)));
      }
    }
    return Table.of(lines, line -> line.bar.kind())
        .text("Benchmark", line -> line.bar.label())
        .text("Of", line -> line.chart.title())
        .text("Metric", Line::metric)
        .number("Value", line -> line.known() ? Formats.number(line.reading.value()) : "no figure")
        .number("JMH's 99.9% interval", line -> range(line.reading))
        .text("Unit", line -> line.reading.unit())
        .number("As charted", line -> line.known() ? Amounts.of(line.reading.normalized()) : "")
        .build();
  }

  private static String range(Reading reading) {
    return reading
        .interval()
        .map(range -> Formats.number(range.low()) + " to " + Formats.number(range.high()))
        .orElse("none");
  }
}

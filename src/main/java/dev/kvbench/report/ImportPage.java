package dev.kvbench.report;

import dev.kvbench.imports.JmhFile;
import dev.kvbench.imports.Reading;
import dev.kvbench.imports.Score;
import dev.kvbench.stats.Groups;
import dev.kvbench.text.Counts;
import dev.kvbench.text.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * What {@code report} says of JMH's files. It calls no winner: they do not hold rounds to judge by.
 */
final class ImportPage {
  private static final String LEGEND =
      "These figures are imported: kvbench neither measured nor verified them."
          + " A range is JMH's own 99.9% interval, over the iterations of all forks pooled, which leaves out much of the spread between runs; it is not the 95% interval over rounds of a kvbench run.";
  private static final String PER_ENTRY =
      "A store's times are per entry: the time of a whole pass, divided by num. A write's leaves out settling.";

  private final List<Page.Piece> pieces = new ArrayList<>();
  private final Map<String, Integer> colours = new HashMap<>();

  private ImportPage() {}

  static Page of(List<JmhFile> files) {
    ImportPage page = new ImportPage();
    page.pieces.add(new Page.Note(LEGEND));
    List<String> warnings = new ArrayList<>();
    for (JmhFile file : files) {
      page.add(file);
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
    return new Page(
        Report.TITLE,
        Counts.of(results, "result") + " from " + Counts.of(files.size(), "JMH file"),
        "",
        warnings,
        page.pieces);
  }

  private void add(JmhFile file) {
    pieces.add(new Page.Heading(file.name()));
    if (file.scores().stream().anyMatch(score -> score.pass().isPresent())) {
      pieces.add(new Page.Note(PER_ENTRY));
    }
    for (List<ImportedChart> group : Groups.of(ImportedChart.in(file), ImportedChart::heading)) {
      pieces.add(new Page.Subheading(group.get(0).heading()));
      pieces.add(
          charts(
              group,
              ImportedChart::title,
              score -> Optional.of(score.primary()).filter(any -> score.ok()),
              true));
      pieces.add(
          new Page.Folded(
              "The numbers", List.of(table(group, score -> Map.of("score", score.primary())))));
      List<String> labels =
          group.stream()
              .flatMap(chart -> chart.bars().stream())
              .flatMap(bar -> bar.score().secondary().keySet().stream())
              .distinct()
              .sorted()
              .toList();
      if (!labels.isEmpty()) {
        pieces.add(
            new Page.Folded(
                "Secondary metrics: " + Names.brief(String.join(", ", labels)),
                secondary(group, labels)));
      }
    }
    if (!file.traits().isEmpty()) {
      List<List<String>> rows =
          file.traits().entrySet().stream()
              .map(trait -> List.of(trait.getKey(), trait.getValue()))
              .toList();
      pieces.add(
          new Page.Folded(
              "How it was measured",
              List.of(
                  new Page.Grid(
                      new Table(List.of(Table.text("Property"), Table.text("Value")), rows)))));
    }
  }

  private List<Page.Piece> secondary(List<ImportedChart> group, List<String> labels) {
    List<Page.Piece> all = new ArrayList<>();
    for (String label : labels) {
      all.add(
          charts(
              group,
              chart -> label + ", " + chart.title(),
              score -> Optional.ofNullable(score.secondary().get(label)).filter(Reading::known),
              false));
    }
    all.add(table(group, Score::secondary));
    return all;
  }

  /** Which way is better is known of a primary score only. */
  private Page.Drawings charts(
      List<ImportedChart> group,
      Function<ImportedChart, String> title,
      Function<Score, Optional<Reading>> figure,
      boolean primary) {
    List<Drawing> charts = new ArrayList<>();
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
      List<Chart.Row> rows = new ArrayList<>();
      for (ImportedChart.Bar bar : chart.bars()) {
        rows.add(
            row(
                bar,
                figure
                    .apply(bar.score())
                    .filter(any -> unit.equals(Optional.of(any.normalized().unit())))));
      }
      int sign = primary && first.higherIsBetter() ? -1 : 1;
      rows.sort(
          Comparator.comparingDouble(
              row -> row.value() == null ? Double.MAX_VALUE : sign * row.value()));
      String per = unit.orElse("").replaceFirst("^ns/", "time per ");
      charts.add(
          new Chart(
              title.apply(chart),
              per
                  + (!primary
                      ? ""
                      : first.higherIsBetter() ? "; higher is better." : "; lower is better."),
              Amounts.axisOf(unit.orElse("")),
              0,
              List.of(),
              rows));
    }
    return new Page.Drawings(charts);
  }

  private Chart.Row row(ImportedChart.Bar bar, Optional<Reading> given) {
    Optional<Reading> reading = given.map(Reading::normalized);
    return new Chart.Row(
        bar.label(),
        colours.computeIfAbsent(bar.kind(), kind -> colours.size()),
        reading.map(Reading::value).orElse(null),
        reading.flatMap(Reading::interval).orElse(null),
        null,
        reading.map(known -> Amounts.brief(known.value(), known.unit())).orElse("no figure"),
        null,
        given
            .map(
                known ->
                    List.of(
                        Formats.number(known.value()) + " " + known.unit(),
                        "JMH's 99.9%: " + range(known)))
            .orElse(List.of()));
  }

  private static Page.Grid table(
      List<ImportedChart> group, Function<Score, Map<String, Reading>> figures) {
    List<List<String>> rows = new ArrayList<>();
    for (ImportedChart chart : group) {
      for (ImportedChart.Bar bar : chart.bars()) {
        figures
            .apply(bar.score())
            .forEach(
                (name, reading) ->
                    rows.add(
                        List.of(
                            bar.label(),
                            chart.title(),
                            name,
                            reading.known() && bar.score().ok()
                                ? Formats.number(reading.value())
                                : "no figure",
                            range(reading),
                            reading.unit())));
      }
    }
    return new Page.Grid(
        new Table(
            List.of(
                Table.text("Benchmark"),
                Table.text("Of"),
                Table.text("Metric"),
                Table.number("Value"),
                Table.number("JMH's 99.9% interval"),
                Table.text("Unit")),
            rows));
  }

  private static String range(Reading reading) {
    return reading
        .interval()
        .map(range -> Formats.number(range.low()) + " to " + Formats.number(range.high()))
        .orElse("none");
  }
}

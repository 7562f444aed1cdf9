package dev.kvbench.report;

import static java.util.stream.Collectors.joining;

import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** {@code report.md}: the tables, for a pull request or a job summary. */
final class MarkdownReport {
  static final String START = "# " + Report.TITLE + "\n";

  private static final Pattern MARKUP = Pattern.compile("[\\\\`*_\\[\\]<>|~&#$@]");

  private final StringJoiner blocks = new StringJoiner("\n\n", START + "\n", "\n");

  private MarkdownReport() {}

  static String render(Report report) {
    MarkdownReport markdown = new MarkdownReport();
    markdown.add(report);
    return markdown.blocks.toString();
  }

  private void add(Report report) {
    blocks.add(escape(report.subtitle()));
    report.warnings().forEach(warning -> blocks.add("> **Warning:** " + escape(warning)));
    report.faults().ifPresent(table -> blocks.add("## Failures").add(table(table)));
    for (Report.StudySection section : report.studies()) {
      blocks
          .add("## " + escape(section.study().name() + ": " + section.study().question()))
          .add(escape(report.legend()));
      for (Panel panel : section.panels()) {
        PanelTables tables = panel.tables();
        blocks.add("### " + escape(panel.title())).add(table(tables.overview()));
        Stream.of(tables.storage(), tables.writes(), tables.comparisons())
            .flatMap(Optional::stream)
            .map(MarkdownReport::table)
            .forEach(blocks::add);
        tables.cacheNote().map(MarkdownReport::escape).ifPresent(blocks::add);
      }
    }
    report.unsupported().stream().map(MarkdownReport::escape).forEach(blocks::add);
    blocks.add("## Libraries").add(table(report.libraries()));
    blocks.add("## Settings").add(escape(report.durabilityNote())).add(table(report.settings()));
    blocks.add("## Machine").add(table(report.machine()));
    // An indented block, unlike a fenced one, cannot be ended by its own text.
    blocks
        .add("## Repeat this run")
        .add(report.results().run().command().indent(4).stripTrailing());
  }

  private static String table(Table table) {
    StringJoiner lines = new StringJoiner("\n");
    lines.add(row(table.columns().stream().map(column -> escape(column.title()))));
    lines.add(row(table.columns().stream().map(column -> column.numeric() ? "--:" : "---")));
    table.rows().forEach(cells -> lines.add(row(cells.stream().map(MarkdownReport::escape))));
    return lines.toString();
  }

  private static String row(Stream<String> cells) {
    return cells.collect(joining(" | ", "| ", " |"));
  }

  private static String escape(String text) {
    return MARKUP.matcher(text.replaceAll("\\s+", " ")).replaceAll("\\\\$0");
  }
}

package dev.kvbench.report;

import static java.util.stream.Collectors.joining;

import dev.kvbench.model.StudyFacts;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** {@code report.md}: the tables and findings, for a pull request or a job summary. */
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
    List<Scoreboard> boards = report.scoreboards();
    if (!boards.isEmpty()) {
      blocks.add("## Scoreboard");
      text(report.scoreboardLegend());
    }
    // The other boards would only repeat their studies' tables.
    for (Scoreboard board : boards) {
      if (board.equals(boards.get(0)) || board.has(Scoreboard.Weight.P99)) {
        blocks.add(escape(board.data() + ":")).add(table(board.table()));
        board.notes().forEach(this::text);
      }
    }
    text(report.legend());
    report.sections().forEach(this::add);
    StoreTables stores = report.stores();
    blocks.add("## What the stores offer").add(table(stores.offers()));
    blocks
        .add("## How they were set up")
        .add(escape(stores.durabilityNote()))
        .add(table(stores.settings()));
    blocks.add("## Libraries").add(table(stores.libraries()));
    blocks.add("## Machine").add(table(report.machine()));
    report
        .noise()
        .table()
        .ifPresent(
            rounds ->
                blocks.add("## Noise").add(escape(report.noise().legend())).add(table(rounds)));
    blocks.add("## Repeat this run");
    command(report.results().run().command());
  }

  private void add(Section section) {
    StudyFacts study = section.study();
    blocks.add("## " + escape(study.question() + " (" + study.name() + ")"));
    text(study.note());
    section.unsupported().forEach(this::text);
    if (study.sizeOnly()) {
      for (SizeSeries series : section.sizeSeries()) {
        blocks.add("### " + escape(series.title()));
        findings(series.findings());
        blocks.add("Overhead over the flat array:").add(table(series.table()));
      }
    } else {
      section.panels().forEach(this::add);
      section.exhibits().forEach(this::add);
    }
    command(study.command());
  }

  private void add(Panel panel) {
    PanelTables tables = panel.tables();
    blocks.add("### " + escape(panel.title()));
    panel.notes().forEach(this::text);
    findings(panel.findings());
    Stream.of(
            Optional.of(tables.overview()),
            tables.storage(),
            tables.writes(),
            tables.comparisons(),
            tables.costs())
        .flatMap(Optional::stream)
        .map(MarkdownReport::table)
        .forEach(blocks::add);
  }

  private void add(Exhibit exhibit) {
    ExhibitTables tables = exhibit.tables();
    blocks.add("### " + escape(exhibit.title()));
    exhibit.notes().forEach(this::text);
    findings(exhibit.findings());
    blocks.add(table(tables.summary()));
    exhibit.effects().forEach(effects -> titled(effects.title(), effects.table()));
    titled("Latency of each kind of call", tables.latencies());
    titled("The true cost", tables.costs());
  }

  private void titled(String title, Optional<Table> table) {
    table.ifPresent(present -> blocks.add(escape(title) + ":").add(table(present)));
  }

  private void findings(List<Finding> findings) {
    if (!findings.isEmpty()) {
      blocks.add(
          findings.stream()
              .map(finding -> "- **" + escape(finding.subject()) + ":** " + escape(finding.text()))
              .collect(joining("\n")));
    }
  }

  /** A paragraph. Its first characters could otherwise start a list or a rule. */
  private void text(String text) {
    if (!text.isBlank()) {
      blocks.add(escape(text.strip()).replaceFirst("^(\\d*)([-+.)])", "$1\\\\$2"));
    }
  }

  /** An indented block, unlike a fenced one, cannot be ended by its own text. */
  private void command(String command) {
    blocks.add(command.indent(4).stripTrailing());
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

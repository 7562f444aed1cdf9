package dev.kvbench.report;

import dev.kvbench.result.StudyFacts;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** {@code report.md}: the tables and findings, for a pull request or a job summary. */
final class MarkdownReport {
  private final Markdown out = new Markdown(Report.TITLE);

  private MarkdownReport() {}

  static String render(Report report) {
    MarkdownReport markdown = new MarkdownReport();
    markdown.add(report);
    return markdown.out.toString();
  }

  private void add(Report report) {
    out.text(report.subtitle());
    report.answers().forEach(out::text);
    report.warnings().forEach(out::warning);
    PageText.add(report.conclusion().pieces(), out);
    report.faults().ifPresent(table -> section("Failures", "", table));
    Ranking ranking = report.ranking();
    List<Scoreboard> boards = ranking.boards();
    if (!boards.isEmpty()) {
      out.heading(2, "Scoreboard");
      out.text(ranking.legend());
    }
    // The other boards would only repeat their studies' tables.
    for (Scoreboard board : boards) {
      if (board.equals(boards.get(0)) || board.has(Scoreboard.Weight.P99)) {
        titled(board.data().toString(), Optional.of(board.table()));
        board.notes().forEach(out::text);
      }
    }
    out.text(report.legend());
    report.sections().forEach(this::add);
    StoreTables stores = report.stores();
    section("What the stores offer", "", stores.offers());
    section("How they were set up", stores.durabilityNote(), stores.settings());
    section("Libraries", "", stores.libraries());
    section("Machine", "", report.machines().table());
    titled(Machines.PARTS, report.machines().parts());
    report.noise().table().ifPresent(rounds -> section("Noise", report.noise().legend(), rounds));
    out.heading(2, "Repeat this run");
    out.code(report.results().run().command());
  }

  private void add(Section section) {
    StudyFacts study = section.study();
    out.heading(2, study.question() + " (" + study.name() + ")");
    out.text(study.note());
    section.unsupported().forEach(out::text);
    PageText.add(section.conclusion().pieces(), out);
    if (study.sizeOnly()) {
      out.text(section.measuredBy());
      for (SizeSeries series : section.sizeSeries()) {
        out.heading(3, series.title());
        out.findings(series.findings());
        titled("Overhead over the flat array", Optional.of(series.table()));
      }
    } else {
      section.panels().forEach(this::add);
      section.plotPanels().forEach(this::add);
    }
    out.code(study.command());
  }

  private void add(Panel panel) {
    PanelTables tables = panel.tables();
    out.heading(3, panel.title());
    panel.notes().forEach(out::text);
    out.findings(panel.findings());
    Stream.of(
            Optional.of(tables.overview()),
            tables.storage(),
            tables.writes(),
            tables.comparisons(),
            tables.costs())
        .flatMap(Optional::stream)
        .forEach(out::table);
  }

  private void add(PlotPanel panel) {
    PlotTables tables = panel.tables();
    out.heading(3, panel.title());
    panel.notes().forEach(out::text);
    out.findings(panel.findings());
    out.table(tables.summary());
    panel.effects().forEach(effects -> titled(effects.title(), effects.table()));
    titled("Latency of each kind of call", tables.latencies());
    titled("The true cost", tables.costs());
  }

  private void section(String heading, String text, Table table) {
    out.heading(2, heading);
    out.text(text);
    out.table(table);
  }

  private void titled(String title, Optional<Table> table) {
    if (table.isPresent()) {
      out.text(title + ":");
      out.table(table.get());
    }
  }
}

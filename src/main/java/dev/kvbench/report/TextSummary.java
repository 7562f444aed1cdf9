package dev.kvbench.report;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Strings;
import dev.kvbench.result.Results;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** The tables that end a run on the terminal. */
public final class TextSummary {
  private TextSummary() {}

  public static String render(Results results) {
    Report report = new Report(results);
    StringJoiner text = new StringJoiner("\n");
    // A run with a baseline has one question, and its own table has the figures.
    boolean brief = results.run().baseline() != null && results.ranks();
    for (Section section : brief ? List.<Section>of() : report.sections()) {
      String heading = "\n" + section.study().name() + ": ";
      if (section.study().sizeOnly()) {
        section
            .sizeSeries()
            .forEach(
                series ->
                    text.add(heading + series.title() + "; overhead on disk")
                        .add(table(series.table())));
      } else {
        for (Panel panel : section.panels()) {
          text.add(heading + panel.title()).add(table(panel.tables().overview()));
          addFindings(panel.findings(), results, text);
        }
        for (PlotPanel panel : section.plotPanels()) {
          text.add(heading + panel.title()).add(table(panel.tables().summary()));
          addFindings(panel.findings(), results, text);
          panel.notes().forEach(text::add);
        }
      }
    }
    report.sections().stream()
        .map(section -> section.conclusion().pieces())
        .filter(pieces -> !pieces.isEmpty())
        .forEach(pieces -> PageText.addPlain(pieces, text.add("")));
    PageText.addPlain(report.conclusion().pieces(), text);
    text.add(brief ? "" : "\n" + report.legend());
    report.sections().stream()
        .flatMap(section -> section.unsupported().stream())
        .distinct()
        .forEach(text::add);
    report.faults().ifPresent(faults -> text.add("").add(table(faults)).add(""));
    report.warnings().forEach(warning -> text.add("Warning: " + warning));
    report.answers().forEach(answer -> text.add("\nAnswer: " + answer));
    return ascii(text.toString());
  }

  /** On a noisy machine the ratios are far more precise than the times in the table. */
  private static void addFindings(List<Finding> findings, Results results, StringJoiner text) {
    if (results.ranks()) {
      findings.forEach(finding -> text.add(finding.subject() + ": " + finding.text()));
    }
  }

  /** The table with its columns lined up. */
  public static String table(Table table) {
    List<List<String>> rows = new ArrayList<>(table.rows());
    rows.add(0, table.columns().stream().map(Table.Column::title).toList());
    List<StringJoiner> lines =
        Stream.generate(() -> new StringJoiner("  ")).limit(rows.size()).toList();
    for (int column = 0; column < table.columns().size(); column++) {
      int index = column;
      List<String> cells = rows.stream().map(row -> ascii(row.get(index))).toList();
      int width = cells.stream().mapToInt(String::length).max().orElse(0);
      boolean numeric = table.columns().get(column).numeric();
      for (int row = 0; row < cells.size(); row++) {
        lines
            .get(row)
            .add(
                numeric
                    ? Strings.padStart(cells.get(row), width, ' ')
                    : Strings.padEnd(cells.get(row), width, ' '));
      }
    }
    return lines.stream().map(line -> line.toString().stripTrailing()).collect(joining("\n"));
  }

  /**
   * In a log or under the C locale, anything else may come out as a question mark. A control
   * character in a user's text could steer the terminal.
   */
  static String ascii(String text) {
    return text.replaceAll("[\\p{Cc}&&[^\n]]", " ")
        .replace("µ", "u")
        .replace("±", "+-")
        .replace("×", "x");
  }
}

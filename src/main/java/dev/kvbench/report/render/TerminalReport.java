package dev.kvbench.report.render;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Strings;
import dev.kvbench.report.view.Block;
import dev.kvbench.report.view.Claim;
import dev.kvbench.report.view.Page;
import dev.kvbench.report.view.Ranking;
import dev.kvbench.report.view.Report;
import dev.kvbench.report.view.Table;
import dev.kvbench.report.view.View;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** A report for the terminal. It ends with the answers, which a job's log then shows last. */
public final class TerminalReport {
  private TerminalReport() {}

  /** Every table, and then the answers. */
  public static String render(Report report) {
    StringJoiner text = new StringJoiner("\n").add(details(report));
    report.answers().forEach(answer -> text.add("\nAnswer: " + answer.withCaution()));
    return ascii(text.toString());
  }

  /** The tables and caveats of every page, without the overview's answers. */
  public static String details(Report report) {
    StringJoiner text = new StringJoiner("\n");
    List<Claim> answers = report.answers();
    for (View view : report.views().stream().skip(1).filter(View::inText).toList()) {
      for (Page page : view.pages()) {
        text.add("")
            .add(
                (view.name().isEmpty() ? page.question() : view.name())
                    + (page.part().isEmpty() ? "" : ": " + page.part()));
        page.summary().forEach(block -> add(block, text));
        page.answers().stream()
            .filter(
                claim -> answers.stream().noneMatch(answer -> answer.text().endsWith(claim.text())))
            .forEach(claim -> text.add(claim.withCaution()));
        // On a noisy machine the ratios are far more precise than the times in the table.
        page.findings()
            .forEach(
                finding ->
                    finding.claims().stream()
                        .filter(claim -> !claim.text().isEmpty() && !page.answersWith(claim))
                        .forEach(claim -> text.add(claim.about(finding.title()).text())));
        page.caveats().forEach(text::add);
      }
    }
    text.add("");
    for (Page page : report.overview().pages()) {
      if (!page.part().isEmpty() && page.summary().findAny().isPresent()) {
        text.add(page.question() + " " + page.part());
      }
      page.summary().forEach(block -> add(block, text));
    }
    report.warnings().forEach(warning -> text.add("Warning: " + warning));
    return ascii(text.toString());
  }

  private static void add(Block block, StringJoiner text) {
    if (block instanceof Block.Heading heading) {
      text.add("").add("== " + heading.text());
    } else if (block instanceof Block.Note note) {
      text.add(note.text());
    } else if (block instanceof Block.Code code) {
      text.add(code.text().indent(2).stripTrailing());
    } else if (block instanceof Block.Claims claims) {
      claims.claims().forEach(claim -> text.add(claim.withCaution()));
    } else if (block instanceof Ranking ranking) {
      add(ranking.table(), text);
    } else if (block instanceof Table table) {
      text.add((table.title().isEmpty() ? "" : table.title() + ":\n") + table(table)).add("");
    }
  }

  /** The table with its columns lined up. */
  public static String table(Table table) {
    List<List<String>> rows = new ArrayList<>(table.texts());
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
  public static String ascii(String text) {
    return text.replaceAll("[\\p{Cc}&&[^\n]]", " ")
        .replace("µ", "u")
        .replace("±", "+-")
        .replace("×", "x")
        .replace("≈", "~");
  }
}

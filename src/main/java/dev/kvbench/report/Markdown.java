package dev.kvbench.report;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Gathers the blocks of a Markdown file. Whatever it is given stays text. */
final class Markdown {
  private static final Pattern MARKUP = Pattern.compile("[\\\\`*_\\[\\]<>|~&#$@]");

  private final StringJoiner blocks;

  Markdown(String title) {
    blocks = new StringJoiner("\n\n", startOf(title) + "\n", "\n");
  }

  static String startOf(String title) {
    return "# " + title + "\n";
  }

  void heading(int level, String text) {
    blocks.add("#".repeat(level) + " " + escape(text));
  }

  /** A paragraph. Its first characters could otherwise start a list or a rule. */
  void text(String text) {
    if (!text.isBlank()) {
      blocks.add(escape(text.strip()).replaceFirst("^(\\d*)([-+.)])", "$1\\\\$2"));
    }
  }

  void strong(String text) {
    if (!text.isBlank()) {
      blocks.add("**" + escape(text.strip()) + "**");
    }
  }

  void warning(String text) {
    blocks.add("> **Warning:** " + escape(text));
  }

  void findings(List<Finding> findings) {
    if (!findings.isEmpty()) {
      blocks.add(
          findings.stream()
              .map(finding -> "- **" + escape(finding.subject()) + ":** " + escape(finding.text()))
              .collect(joining("\n")));
    }
  }

  /** An indented block, unlike a fenced one, cannot be ended by its own text. */
  void code(String code) {
    blocks.add(code.indent(4).stripTrailing());
  }

  void table(Table table) {
    StringJoiner lines = new StringJoiner("\n");
    lines.add(row(table.columns().stream().map(column -> escape(column.title()))));
    lines.add(row(table.columns().stream().map(column -> column.numeric() ? "--:" : "---")));
    table.rows().forEach(cells -> lines.add(row(cells.stream().map(Markdown::escape))));
    blocks.add(lines.toString());
  }

  @Override
  public String toString() {
    return blocks.toString();
  }

  private static String row(Stream<String> cells) {
    return cells.collect(joining(" | ", "| ", " |"));
  }

  private static String escape(String text) {
    return MARKUP.matcher(text.replaceAll("\\s+", " ")).replaceAll("\\\\$0");
  }
}

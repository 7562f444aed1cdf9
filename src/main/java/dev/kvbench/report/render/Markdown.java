package dev.kvbench.report.render;

import static java.util.stream.Collectors.joining;

import dev.kvbench.report.view.Claim;
import dev.kvbench.report.view.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Lines of Markdown. Whatever they are given stays text. An empty line ends each block. */
final class Markdown {
  private static final Pattern MARKUP = Pattern.compile("[\\\\`*_\\[\\]<>|~&#$@]");

  /** These would steer a terminal that shows the file, or reorder the text around them. */
  private static final Pattern CONTROL =
      Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\x{202A}-\\x{202E}\\x{2066}-\\x{2069}&&[^\\n]]");

  private final List<String> lines = new ArrayList<>();

  List<String> lines() {
    return lines;
  }

  void heading(int level, String text) {
    block("#".repeat(level) + " " + escape(text));
  }

  /** A paragraph. Its first characters could otherwise start a list or a rule. */
  void text(String text) {
    if (!text.isBlank()) {
      block(escape(text.strip()).replaceFirst("^(\\d*)([-+.)])", "$1\\\\$2"));
    }
  }

  void answer(Claim claim) {
    block(("**" + escape(claim.text().strip()) + "** " + escape(claim.caution())).strip());
  }

  void warning(String text) {
    block("> **Warning:** " + escape(text));
  }

  /** An indented block, unlike a fenced one, cannot be ended by its own text. */
  void code(String code) {
    lines.addAll(CONTROL.matcher(code).replaceAll(" ").indent(4).lines().toList());
    lines.add("");
  }

  void table(Table table) {
    text(table.title().isEmpty() ? "" : table.title().replaceFirst("\\.?$", ":"));
    // The heading and its rule count as one line, so that no cut parts them.
    lines.add(
        row(table.columns().stream().map(column -> escape(column.title())))
            + "\n"
            + row(table.columns().stream().map(column -> column.numeric() ? "--:" : "---")));
    table.texts().forEach(cells -> lines.add(row(cells.stream().map(Markdown::escape))));
    lines.add("");
  }

  private void block(String line) {
    lines.add(line);
    lines.add("");
  }

  private static String row(Stream<String> cells) {
    return cells.collect(joining(" | ", "| ", " |"));
  }

  private static String escape(String text) {
    return MARKUP
        .matcher(CONTROL.matcher(text).replaceAll(" ").replaceAll("\\s+", " "))
        .replaceAll("\\\\$0");
  }
}

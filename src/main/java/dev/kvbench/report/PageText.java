package dev.kvbench.report;

import java.util.List;
import java.util.StringJoiner;

/** A page as Markdown, and for the terminal. */
public final class PageText {
  private PageText() {}

  /** It ends with the answer, which is then what a job's log shows last. */
  public static String plain(Page page) {
    StringJoiner text = new StringJoiner("\n").add(page.subtitle());
    addPlain(page.pieces(), text);
    text.add("");
    page.warnings().forEach(warning -> text.add("Warning: " + warning));
    return TextSummary.ascii(text.add(page.answer()).toString());
  }

  static void addPlain(List<Page.Piece> pieces, StringJoiner text) {
    for (Page.Piece piece : pieces) {
      if (piece instanceof Page.Heading heading) {
        text.add("").add("== " + heading.text());
      } else if (piece instanceof Page.Subheading heading) {
        text.add("").add(heading.text());
      } else if (piece instanceof Page.Note note) {
        text.add(note.text());
      } else if (piece instanceof Page.Code code) {
        text.add("  " + code.text());
      } else if (piece instanceof Page.Grid grid) {
        text.add(TextSummary.table(grid.table()));
      }
    }
  }

  static String markdown(Page page) {
    Markdown markdown = new Markdown(page.title());
    markdown.text(page.subtitle());
    markdown.strong(page.answer());
    page.warnings().forEach(markdown::warning);
    add(page.pieces(), markdown);
    return markdown.toString();
  }

  static void add(List<Page.Piece> pieces, Markdown markdown) {
    for (Page.Piece piece : pieces) {
      if (piece instanceof Page.Heading heading) {
        markdown.heading(2, heading.text());
      } else if (piece instanceof Page.Subheading heading) {
        markdown.heading(3, heading.text());
      } else if (piece instanceof Page.Note note) {
        markdown.text(note.text());
      } else if (piece instanceof Page.Code code) {
        markdown.code(code.text());
      } else if (piece instanceof Page.Grid grid) {
        markdown.table(grid.table());
      } else if (piece instanceof Page.Folded folded) {
        markdown.text(folded.summary() + ":");
        add(folded.pieces(), markdown);
      }
    }
  }
}

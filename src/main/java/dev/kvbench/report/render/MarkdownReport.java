package dev.kvbench.report.render;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.kvbench.report.view.Block;
import dev.kvbench.report.view.Page;
import dev.kvbench.report.view.Ranking;
import dev.kvbench.report.view.Report;
import dev.kvbench.report.view.Table;
import dev.kvbench.report.view.View;
import dev.kvbench.text.Counts;
import java.util.ArrayList;
import java.util.List;

/** {@code report.md}: the answers and one table for each study, short enough for a pull request. */
public final class MarkdownReport {
  /** GitHub takes a comment of up to 65,536 characters. Bytes are counted, to be safe. */
  private static final int MOST_BYTES = 60_000;

  /** With one study or none, the file stays under 1,500 words. */
  private static final int LEAST_WORDS = 1_400;

  private static final int WORDS_OF_A_VIEW = 475;
  private static final String CUT = "*Cut short here. index.html has the rest.*";

  private record Size(long words, long bytes) {
    static Size of(List<String> lines) {
      String text = String.join("\n", lines);
      return new Size(
          Splitter.on(CharMatcher.whitespace()).omitEmptyStrings().splitToStream(text).count(),
          text.getBytes(UTF_8).length + 1L);
    }

    Size less(Size other) {
      return new Size(words - other.words, bytes - other.bytes);
    }

    Size times(double factor) {
      return new Size((long) (words * factor), (long) (bytes * factor));
    }

    boolean holds(Size other) {
      return words >= other.words && bytes >= other.bytes;
    }
  }

  private MarkdownReport() {}

  public static String startOf(String title) {
    return "# " + title + "\n";
  }

  public static String render(Report report) {
    List<List<List<String>>> views =
        report.views().stream().filter(View::inText).map(view -> pagesOf(report, view)).toList();
    Size room = new Size(Math.max(LEAST_WORDS, (long) WORDS_OF_A_VIEW * views.size()), MOST_BYTES);
    // Every view may take the same share, which grows as long as the whole still fits.
    double low = 0;
    double high = 1;
    for (int step = 0; step < 12; step++) {
      double share = step == 0 ? high : (low + high) / 2;
      if (room.holds(Size.of(cutEach(views, room.times(share))))) {
        low = share;
      } else {
        high = share;
      }
    }
    // With hundreds of studies, even the notes that they were cut are too long.
    return startOf(report.title())
        + "\n"
        + String.join("\n", cut(List.of(cutEach(views, room.times(low))), room)).strip()
        + "\n";
  }

  private static List<String> cutEach(List<List<List<String>>> views, Size room) {
    return views.stream().flatMap(pages -> cut(pages, room).stream()).toList();
  }

  /** Whole pages while they fit. Of a first page that does not, the lines that do. */
  private static List<String> cut(List<List<String>> pages, Size room) {
    List<List<String>> parts =
        room.holds(Size.of(pages.get(0))) ? pages : Lists.partition(pages.get(0), 1);
    List<String> kept = new ArrayList<>();
    Size left = room;
    for (List<String> part : parts) {
      Size size = Size.of(part);
      if (!left.holds(size)) {
        kept.addAll(
            kept.isEmpty() || kept.get(kept.size() - 1).isEmpty()
                ? List.of(CUT, "")
                : List.of("", CUT, ""));
        break;
      }
      kept.addAll(part);
      left = left.less(size);
    }
    return kept;
  }

  private static List<List<String>> pagesOf(Report report, View view) {
    List<List<String>> pages = new ArrayList<>();
    boolean overview = view.id().equals(report.overview().id());
    for (Page page : view.pages()) {
      Markdown out = new Markdown();
      if (pages.isEmpty()) {
        out.heading(2, page.question() + (view.name().isEmpty() ? "" : " (" + view.name() + ")"));
      }
      out.text(page.part());
      page.answers().stream()
          .filter(
              answer ->
                  overview
                      || report.overview().pages().stream()
                          .noneMatch(
                              lead -> lead.part().equals(page.part()) && lead.answersWith(answer)))
          .forEach(out::answer);
      if (overview && pages.isEmpty()) {
        out.text(report.subtitle());
        report.warnings().forEach(out::warning);
      }
      page.summary().forEach(block -> add(block, out));
      if (!overview && !page.caveats().isEmpty()) {
        out.text(
            "index.html lists "
                + Counts.of(page.caveats().size(), "caveat")
                + " on these figures.");
      }
      pages.add(out.lines());
    }
    return pages;
  }

  private static void add(Block block, Markdown out) {
    if (block instanceof Block.Heading heading) {
      out.heading(3, heading.text());
    } else if (block instanceof Block.Note note) {
      out.text(note.text());
    } else if (block instanceof Block.Code code) {
      out.code(code.text());
    } else if (block instanceof Ranking ranking) {
      add(ranking.table(), out);
    } else if (block instanceof Table table) {
      out.table(table);
    }
  }
}

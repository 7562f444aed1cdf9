package dev.kvbench.report.view;

import com.google.common.net.PercentEscaper;
import java.util.List;

/**
 * One destination of a report, such as a study or a store.
 *
 * @param id its place in a link
 * @param name what the command line calls its study or store; may be empty
 * @param menu its entry in the top menu; empty if it has none
 * @param inText whether Markdown and the terminal have it too
 * @param pages of several, the reader picks one
 */
public record View(String id, String name, String menu, boolean inText, List<Page> pages) {
  private static final PercentEscaper IN_LINK = new PercentEscaper("-_.@+/", false);

  /** A view in the menu, which only HTML has. */
  public View(String id, String menu, List<Page> pages) {
    this(id, "", menu, false, pages);
  }

  /** A view in the menu, which Markdown and the terminal have too. */
  public static View inText(String id, String menu, List<Page> pages) {
    return new View(id, "", menu, true, pages);
  }

  public static String linkTo(String id, int page) {
    return "#" + IN_LINK.escape(idOf(id, page));
  }

  public static String linkToChart(String page, String title) {
    return page + "?chart=" + IN_LINK.escape(title).replace("+", "%2B");
  }

  public static String idOf(String id, int page) {
    return page == 0 ? id : id + "/" + (page + 1);
  }
}

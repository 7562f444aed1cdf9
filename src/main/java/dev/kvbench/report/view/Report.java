package dev.kvbench.report.view;

import dev.kvbench.stats.Groups;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * Everything that a report says.
 *
 * @param subtitle what ran where
 * @param notice what limits every figure, shown on every page; may be empty
 * @param warnings the caveats on the run as a whole
 * @param terms the meaning of each word that a table's headings may use
 * @param views the first is the overview
 */
public record Report(
    String title,
    String subtitle,
    String notice,
    List<String> warnings,
    List<StoreName> stores,
    Map<String, String> terms,
    List<View> views,
    List<Download> downloads) {
  public static final String TITLE = "kvbench report";

  /** More answers would not be read at a glance. Their pages still have them. */
  private static final int MOST_ANSWERS = 12;

  /** {@code family} is what its bindings and variants share. */
  public record StoreName(
      String id, String label, String family, boolean bridged, List<Unmet> unmet) {}

  /** A requirement that a store does not meet, and why. */
  public record Unmet(String id, String title, String why) {}

  /** A file that the HTML carries inside it. */
  public record Download(String name, String meaning, String content) {}

  /** One for each requirement that would leave some store out. */
  public List<Unmet> filters() {
    return Groups.firsts(
        stores.stream()
            .flatMap(store -> store.unmet().stream())
            .sorted(Comparator.comparing(Unmet::title))
            .toList(),
        Unmet::id);
  }

  public View overview() {
    return views.get(0);
  }

  /** The overview's answers. Where it has several pages, each answer names its page. */
  public List<Claim> answers() {
    List<Page> pages = overview().pages();
    List<Claim> answers = new ArrayList<>();
    for (Page page : pages) {
      if (!answers.isEmpty() && answers.size() + page.answers().size() > MOST_ANSWERS) {
        break;
      }
      page.answers()
          .forEach(answer -> answers.add(pages.size() == 1 ? answer : answer.about(page.part())));
    }
    return answers;
  }
}

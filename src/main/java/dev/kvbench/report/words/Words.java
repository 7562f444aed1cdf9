package dev.kvbench.report.words;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.stats.Groups;
import dev.kvbench.text.Counts;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Lists and sentences. */
public final class Words {
  private static final int MOST_AT_AN_END = 3;

  private Words() {}

  /** As {@code a, b and c}. */
  public static String list(Collection<String> items) {
    return brief(List.copyOf(items), Integer.MAX_VALUE, "and");
  }

  /** As {@code a, b or 5 more}. */
  public static String brief(List<String> items, int most, String conjunction) {
    List<String> all =
        items.size() <= most
            ? items
            : Stream.concat(
                    items.stream().limit(most - 1L),
                    Stream.of(Counts.format(items.size() - most + 1L) + " more"))
                .toList();
    int last = all.size() - 1;
    // A name such as "RocksDB, compression on" would read as two.
    String separator =
        all.stream().anyMatch(item -> item.replaceAll("\\(.*?\\)", "").contains(", "))
            ? "; "
            : ", ";
    return last < 1
        ? String.join("", all)
        : String.join(separator, all.subList(0, last)) + " " + conjunction + " " + all.get(last);
  }

  /** The labels of these cells' stores, each once, as a list. */
  public static String stores(Results results, List<CellResult> cells) {
    return list(cells.stream().map(results::labelOf).distinct().toList());
  }

  /** As {@code ran from 1 for a to 2 for b and c}, of one item or more. */
  public static <T> String range(
      List<T> items,
      Function<T, String> name,
      ToDoubleFunction<T> figure,
      DoubleFunction<String> format) {
    Function<T, String> text = item -> format.apply(figure.applyAsDouble(item));
    List<String> ends =
        Groups.of(items.stream().sorted(Comparator.comparingDouble(figure)).toList(), text).stream()
            .map(
                alike ->
                    "%s for %s"
                        .formatted(
                            text.apply(alike.get(0)),
                            brief(alike.stream().map(name).toList(), MOST_AT_AN_END, "and")))
            .toList();
    return ends.size() > 1
        ? "ran from " + ends.get(0) + " to " + ends.get(ends.size() - 1)
        : items.size() > 2
            ? "was " + text.apply(items.get(0)) + " in all " + items.size() + " cases"
            : "was " + ends.get(0);
  }

  /** Those that are not empty, in a row. */
  public static String sentences(Stream<String> sentences) {
    return sentences.filter(text -> !text.isEmpty()).collect(joining(" "));
  }

  /**
   * Splits items into pages of at most so many. Where there are several, each title is numbered.
   */
  public static <T, P> List<P> numbered(
      String title, List<T> items, int most, BiFunction<String, List<T>, P> page) {
    List<List<T>> chunks = Lists.partition(items, most);
    List<P> pages = new ArrayList<>();
    for (List<T> chunk : chunks) {
      String place =
          chunks.size() == 1 ? "" : " (%s of %s)".formatted(pages.size() + 1, chunks.size());
      pages.add(page.apply(title + place, chunk));
    }
    return pages;
  }

  public static String capital(String text) {
    return Ascii.toUpperCase(text.substring(0, 1)) + text.substring(1);
  }

  public static String uncapitalised(String text) {
    return text.isEmpty() ? text : Ascii.toLowerCase(text.substring(0, 1)) + text.substring(1);
  }
}

package dev.kvbench.report.words;

import static java.util.stream.Collectors.joining;

import dev.kvbench.spec.Action;
import dev.kvbench.spec.Mix;
import dev.kvbench.spec.Traffic;
import dev.kvbench.text.Counts;
import java.util.StringJoiner;

/** Describes generated traffic. */
public final class TrafficWords {

  private TrafficWords() {}

  public static String of(Traffic traffic) {
    Mix mix = traffic.mix();
    StringJoiner words = new StringJoiner(", ");
    words.add(
        traffic.clients().isEmpty()
            ? shares(mix)
            : traffic.clients().stream()
                .map(
                    group ->
                        Counts.of(group.threads(), "thread")
                            + " of "
                            + shares(traffic.mixOf(group))
                            + (group.rate() > 0 ? " at " + rate(group.rate()) : ""))
                .collect(joining("; ")));
    words.add(
        mix.distribution()
            + (mix.hotKeys() == 0
                ? ""
                : " (%s%% of it on %s%% of the keys)"
                    .formatted(Counts.plain(mix.hotShare()), Formats.number(mix.hotKeys()))));
    if (mix.writes()) {
      words.add(
          traffic.batchSize() > 1
              ? "a commit every " + Counts.of(traffic.batchSize(), "operation")
              : "a commit for each write");
    }
    if (traffic.rate() > 0 && traffic.clients().isEmpty()) {
      words.add(rate(traffic.rate()));
    }
    return words.toString();
  }

  private static String rate(long perSecond) {
    return Counts.format(perSecond) + " a second";
  }

  private static String shares(Mix mix) {
    return mix.percents().keySet().stream()
        .map(action -> Counts.plain(mix.percentOf(action)) + "% " + action + detail(action, mix))
        .collect(joining(", "));
  }

  private static String detail(Action action, Mix mix) {
    String misses =
        mix.missPercent() > 0 ? Counts.plain(mix.missPercent()) + "% of them misses" : "";
    String detail =
        switch (action) {
          case READ -> misses;
          case SCAN ->
              (mix.minScan() == mix.maxScan() ? "" : mix.minScan() + " to ")
                  + mix.maxScan()
                  + " entries";
          case MULTI_GET ->
              Counts.of(mix.multiGetSize(), "key") + (misses.isEmpty() ? "" : ", " + misses);
          case PREFIX_SCAN ->
              mix.prefixLength() == 0
                  ? "a whole prefix"
                  : "up to " + Counts.format(mix.prefixLength());
          case DELETE_RANGE -> "the oldest " + Counts.format(mix.rangeLength());
          case INSERT, UPDATE, READ_MODIFY_WRITE, DELETE -> "";
        };
    return detail.isEmpty() ? "" : " (" + detail + ")";
  }
}

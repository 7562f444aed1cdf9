package dev.kvbench.spec;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSortedMap;
import dev.kvbench.model.BadInputException;
import dev.kvbench.text.Counts;
import dev.kvbench.text.Names;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;

/**
 * Threads that all run one mix.
 *
 * @param percents each action's share of their operations
 * @param rate operations a second over all of these threads; 0 for no limit
 */
public record ClientGroup(int threads, Map<Action, Double> percents, long rate) {

  private static final String THREADS = Settings.THREADS.name();

  public ClientGroup {
    percents = ImmutableSortedMap.copyOf(percents);
  }

  /** Reads groups like {@code threads=4 read=100 rate=20k; update=100}. */
  static List<ClientGroup> parseAll(String name, String typed) {
    List<ClientGroup> groups =
        Splitter.on(';')
            .trimResults()
            .omitEmptyStrings()
            .splitToStream(typed)
            .map(one -> parse(name, one))
            .toList();
    long threads = groups.stream().mapToLong(ClientGroup::threads).sum();
    if (threads < 1 || threads > Settings.MAX_THREADS) {
      throw new BadInputException(
          "%s has %s; give from 1 to %s, as in 'threads=4 read=100; update=100'"
              .formatted(name, Counts.of(threads, "thread"), Counts.format(Settings.MAX_THREADS)));
    }
    return groups;
  }

  /** The shares of all threads together, if each made equally many operations. */
  static Map<Action, Double> sharesOf(List<ClientGroup> groups) {
    int threads = groups.stream().mapToInt(ClientGroup::threads).sum();
    Map<Action, Double> all = new EnumMap<>(Action.class);
    for (ClientGroup group : groups) {
      group.percents.forEach(
          (action, percent) -> all.merge(action, percent * group.threads / threads, Double::sum));
    }
    return all;
  }

  public boolean writes() {
    return percents.keySet().stream().anyMatch(Action::writes);
  }

  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(" ").add(THREADS + "=" + threads);
    percents.forEach((action, percent) -> text.add(action + "=" + Counts.plain(percent)));
    return rate == 0 ? text.toString() : text + " " + Settings.RATE.name() + "=" + rate;
  }

  private static ClientGroup parse(String name, String typed) {
    List<String> known = new ArrayList<>();
    Settings.SHARES.values().forEach(share -> known.add(share.name()));
    known.addAll(List.of(Settings.WRITE, THREADS, Settings.RATE.name()));
    Map<String, String> values = new HashMap<>();
    for (String pair :
        Splitter.on(CharMatcher.whitespace())
            .omitEmptyStrings()
            .split(typed.replaceAll(" ?= ?", "=").replaceAll(",(?=\\s*[A-Za-z])", " "))) {
      List<String> halves = Splitter.on('=').limit(2).splitToList(pair);
      String key =
          Names.find(
              "setting of a client group",
              halves.get(0).replace("-", ""),
              known,
              Function.identity());
      if (halves.size() < 2
          || values.put(key.equals(Settings.WRITE) ? Action.INSERT.toString() : key, halves.get(1))
              != null) {
        throw new BadInputException(
            "%s cannot have '%s'; give each name one value, as in 'threads=4 read=100'"
                .formatted(name, Names.brief(typed)));
      }
    }
    return new ClientGroup(
        Settings.THREADS.get(values).intValue(), Mix.sharesIn(values), Settings.RATE.get(values));
  }
}

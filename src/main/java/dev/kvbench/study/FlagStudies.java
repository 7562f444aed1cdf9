package dev.kvbench.study;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Maps;
import dev.kvbench.model.BadInputException;
import dev.kvbench.spec.Action;
import dev.kvbench.spec.KeyType;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Order;
import dev.kvbench.spec.Settings;
import dev.kvbench.spec.ValueSizes;
import dev.kvbench.text.Counts;
import dev.kvbench.text.Percentages;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The studies that flags make, with no file. */
public final class FlagStudies {

  /** The name of the study that {@code --read} and {@code --write} make. */
  public static final String CUSTOM = "custom";

  private static final Block.Data USUAL_DATA =
      new Block.Generated(
          List.of(KeyType.parse("bytes32")),
          List.of(Order.RANDOM),
          List.of(ValueSizes.of(100)),
          List.of());

  private FlagStudies() {}

  /** The flag that gives an action's share. */
  public static String flagOf(Action action) {
    return action == Action.INSERT
        ? "--" + Settings.WRITE
        : requireNonNull(Settings.SHARES.get(action)).flagName();
  }

  /** What the shares leave of 100 goes to reads or, if reads alone are given, to inserts. */
  public static Study mix(Map<Action, String> typed) {
    Map<Action, BigDecimal> shares = new EnumMap<>(Action.class);
    typed.forEach(
        (action, text) ->
            shares.put(action, BigDecimal.valueOf(Percentages.parse(flagOf(action), text))));
    BigDecimal rest =
        shares.values().stream().reduce(BigDecimal.valueOf(100), BigDecimal::subtract);
    if (shares.keySet().equals(Set.of(Action.READ))) {
      shares.put(Action.INSERT, rest);
    } else if (!shares.containsKey(Action.READ) && rest.signum() >= 0) {
      shares.put(Action.READ, rest);
    } else if (rest.signum() != 0) {
      throw new BadInputException(
          "%s do not add up to 100; change one, or leave out --read, which then gets the rest"
              .formatted(
                  shares.keySet().stream()
                      .map(action -> flagOf(action) + " " + typed.get(action))
                      .collect(joining(" and "))));
    }
    Map<String, List<String>> settings = new TreeMap<>();
    List<String> flags = new ArrayList<>();
    Maps.filterValues(shares, share -> share.signum() > 0)
        .forEach(
            (action, share) -> {
              String text = Counts.plain(share.doubleValue());
              settings.put(action.toString(), List.of(text));
              Collections.addAll(flags, flagOf(action), text);
            });
    return custom(settings, flags);
  }

  /** Each text has one group of threads, or several between semicolons. */
  public static Study clients(List<String> typed) {
    String groups = Settings.CLIENTS.type().normalize("--clients", String.join(";", typed));
    return custom(Map.of(Settings.CLIENTS.name(), List.of(groups)), List.of("--clients", groups));
  }

  public static Study trace(String file) {
    return Study.of(
        "trace",
        "How do they replay this trace?",
        "",
        Block.of(
            Operation.REPLAY, new Block.Traces(List.of(Studies.pathOf(file))), Map.of(), Map.of()),
        new Study.Origin(List.of("--trace", file), "", List.of()));
  }

  /** It states its seconds, so that a mix with deletes ends by the clock too. */
  private static Study custom(Map<String, List<String>> settings, List<String> flags) {
    return Study.of(
        CUSTOM,
        "Which store serves this traffic best?",
        "",
        Block.of(
            Operation.MIXED,
            USUAL_DATA,
            Map.of(Settings.SECONDS.name(), Settings.SECONDS.fallback()),
            settings),
        new Study.Origin(flags, "", List.of()));
  }
}

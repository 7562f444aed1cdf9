package dev.kvbench.result;

import dev.kvbench.stats.Groups;
import java.util.List;

/**
 * Something that may spoil the figures of a run.
 *
 * @param stores the ids of those that it is about; none if it is about the whole run
 */
public record Warning(String text, List<String> stores) {
  public Warning(String text) {
    this(text, List.of());
  }

  /** One for each text, with the stores of all that have it. */
  public static List<Warning> joined(List<Warning> all) {
    return Groups.of(all, Warning::text).stream()
        .map(
            alike ->
                new Warning(
                    alike.get(0).text,
                    alike.stream().flatMap(one -> one.stores.stream()).distinct().toList()))
        .toList();
  }
}

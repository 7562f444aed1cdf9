package dev.kvbench.model;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What {@code doctor} found.
 *
 * @param stores each store's answer to a trial load, by id
 */
public record Checkup(
    Environment environment, Map<String, Reply> stores, List<Condition> conditions) {
  /**
   * Something about the machine that could spoil a measurement.
   *
   * @param seen what was found, or empty where this system does not say
   * @param warning the harm and the remedy, if there is any harm
   */
  public record Condition(String subject, Optional<String> seen, Optional<String> warning) {
    public static Condition unknown(String subject) {
      return new Condition(subject, Optional.empty(), Optional.empty());
    }

    public static Condition of(String subject, String seen, boolean spoils, String warning) {
      return new Condition(subject, Optional.of(seen), Optional.of(warning).filter(text -> spoils));
    }

    public static List<String> warningsOf(List<Condition> conditions) {
      return conditions.stream().flatMap(condition -> condition.warning().stream()).toList();
    }
  }

  public boolean hasFaults() {
    return stores.values().stream()
        .anyMatch(
            reply -> reply.outcome() instanceof Outcome.Unmeasured problem && problem.fault());
  }
}

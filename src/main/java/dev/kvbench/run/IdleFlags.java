package dev.kvbench.run;

import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Cell;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Refuses a flag that changes no cell, as its user would take the figures for something else. */
final class IdleFlags {
  private record Rule(Set<String> flags, Predicate<Cell> affected, String causeAndRemedy) {}

  private static final List<Rule> RULES =
      List.of(
          new Rule(
              Set.of("--rate", "--seconds"),
              cell -> cell.traffic() != null,
              "--rate and --seconds apply to traffic, and these cells are bulk passes; add --read, or a study such as --study live"),
          new Rule(
              Set.of("--rate"),
              cell -> cell.traffic() != null && !cell.recovers(),
              "--rate does not apply to recovery, whose writer never waits; leave it out"),
          new Rule(
              Set.of("--miss"),
              cell -> cell.options().containsKey("miss"),
              "--miss is a share of the reads of generated traffic, and these cells have none; add --read, or leave it out"),
          new Rule(
              Set.of("--keys", "--value-size", "--order", "--entries"),
              cell -> cell.trace().isEmpty(),
              "a trace brings its own data; leave out --keys, --value-size, --order and --entries"),
          new Rule(
              Set.of("--seconds"),
              cell -> cell.traffic() != null && cell.trace().isEmpty(),
              "a trace is replayed whole; leave out --seconds, and cut the file if it is too long"));

  private IdleFlags() {}

  static void refuseAny(Request request, List<Cell> cells) {
    for (String flag : request.givenFlags().keySet()) {
      brokenRule(flag, cells)
          .ifPresent(
              rule -> {
                throw new BadInputException(rule.causeAndRemedy());
              });
    }
  }

  static boolean affects(String flag, List<Cell> cells) {
    return brokenRule(flag, cells).isEmpty();
  }

  private static Optional<Rule> brokenRule(String flag, List<Cell> cells) {
    return RULES.stream()
        .filter(rule -> rule.flags().contains(flag) && cells.stream().noneMatch(rule.affected()))
        .findFirst();
  }
}

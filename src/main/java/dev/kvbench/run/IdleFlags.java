package dev.kvbench.run;

import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Cell;
import dev.kvbench.study.EntryCount;
import dev.kvbench.study.Studies;
import dev.kvbench.study.Study;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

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
              "a trace is replayed whole; leave out --seconds, and cut the file if it is too long"),
          new Rule(
              Set.of("--seconds"),
              cell -> cell.traffic() != null && !cell.traffic().finite(),
              "these cells end when their inserts or deletes are done; leave out --seconds, and size them with --entries"));

  private IdleFlags() {}

  static void refuseAny(Request request, List<Cell> cells) {
    Set<String> planned = cells.stream().map(Cell::study).collect(Collectors.toSet());
    for (Study study : request.studies()) {
      List<String> flags = study.origin().flags();
      if (!planned.contains(study.name()) && !flags.isEmpty() && !flags.get(0).equals("--study")) {
        throw new BadInputException(
            "--operation leaves no cell of "
                + String.join(" ", flags)
                + "; leave one of the two out");
      }
    }
    if (request.studies().stream().noneMatch(Study::isSizedByTheRun)) {
      // The command that a report gives for repeating a run may spell out the default.
      if (request.entries() instanceof EntryCount.ShareOfMemory share
          && share.percent() != EntryCount.ShareOfMemory.DEFAULT_PERCENT) {
        throw new BadInputException(
            "--ram-percent has no effect, as these studies set their own entries; leave it out");
      }
      if (request.budget() != null && request.budget().fixedRounds()) {
        throw new BadInputException(
            "--budget has nothing to choose beside --rounds, as these studies set their own entries; leave one of the two out");
      }
    }
    for (String flag : request.givenFlags().keySet()) {
      brokenRule(flag, cells)
          .ifPresent(
              rule -> {
                throw new BadInputException(rule.causeAndRemedy());
              });
    }
  }

  /** A name in a list may match no cell while the others do. That is allowed, but never silent. */
  static List<String> warnings(Plan plan) {
    Request request = plan.request();
    List<Cell> cells = plan.whole();
    List<String> idle = new ArrayList<>();
    Set<String> stores =
        Stream.concat(cells.stream(), cells.stream().map(plan::resolved))
            .map(Cell::store)
            .collect(Collectors.toSet());
    request.overrides().stores().stream()
        .filter(id -> !stores.contains(id))
        .forEach(id -> idle.add("--store " + id));
    request.overrides().operations().stream()
        .filter(operation -> cells.stream().noneMatch(cell -> cell.operation() == operation))
        .forEach(operation -> idle.add("--operation " + operation));
    // Whoever takes all the default studies has not asked for any one of them.
    if (!request.studies().stream().map(Study::name).toList().containsAll(Studies.DEFAULT)) {
      request.studies().stream()
          .filter(study -> cells.stream().noneMatch(cell -> cell.study().equals(study.name())))
          .forEach(study -> idle.add("--study " + study.name()));
    }
    return idle.isEmpty()
        ? List.of()
        : List.of("The other flags leave no cell for " + String.join(", ", idle) + ".");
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

package dev.kvbench.plan;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Durability;
import dev.kvbench.model.Requirement;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Effort;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Settings;
import dev.kvbench.study.EntryCount;
import dev.kvbench.study.Study;
import dev.kvbench.study.Variant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Refuses a flag that changes no cell, since its user would misread the figures. */
public final class UnusedFlags {
  private static final Set<String> OF_DATA =
      Set.of("--keys", "--value-size", "--order", "--entries");

  /** With a store's id after it, this stands for that store's {@code --option} flags. */
  static final String OF_OPTION = "--option ";

  private UnusedFlags() {}

  static void refuseAny(Request request, List<Cell> cells) {

    Set<String> planned = cells.stream().map(Cell::study).collect(Collectors.toSet());
    for (Study study : request.studies()) {
      List<String> flags = study.origin().flags();
      if (!planned.contains(study.name()) && !flags.isEmpty() && !flags.get(0).equals("--study")) {
        throw new BadInputException(
            "--operation leaves nothing of "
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
      if (request.effort() instanceof Effort.Budget budget
          && budget.fixedRounds()
          && request.tuning().isEmpty()
          && cells.stream().noneMatch(cell -> cell.data().keys().fromFile())) {
        throw new BadInputException(
            "--budget has nothing to choose beside --rounds, as these studies set their own entries; leave one of the two out");
      }
    }
    for (String flag :
        Iterables.concat(
            request.givenFlags().keySet(),
            Lists.transform(request.overrides().options(), option -> OF_OPTION + option.store()))) {
      whyUnused(flag, cells, request.variants())
          .ifPresent(
              why -> {
                throw new BadInputException(why);
              });
    }
  }

  /** A name in a list may match no cell while the others do. That is allowed, but never silent. */
  public static List<String> warnings(Experiment experiment) {
    Request request = experiment.request();
    List<Cell> cells = experiment.whole();
    List<String> idle = new ArrayList<>();
    Set<String> stores =
        Stream.concat(cells.stream(), cells.stream().map(experiment::resolved))
            .map(Cell::store)
            .collect(Collectors.toSet());
    request.overrides().stores().stream()
        .filter(id -> !stores.contains(id) && !experiment.excluded().containsKey(id))
        .forEach(id -> idle.add("--store " + id));
    request.overrides().operations().stream()
        .filter(operation -> cells.stream().noneMatch(cell -> cell.operation() == operation))
        .forEach(operation -> idle.add("--operation " + operation));
    // The default studies were not named by the user, so an empty one needs no warning.
    if (!request.studies().stream()
        .map(Study::name)
        .toList()
        .containsAll(Mode.STUDIES_OF_A_SMOKETEST)) {
      request.studies().stream()
          .filter(study -> cells.stream().noneMatch(cell -> cell.study().equals(study.name())))
          .forEach(study -> idle.add("--study " + study.name()));
    }
    List<String> warnings = new ArrayList<>();
    if (!idle.isEmpty()) {
      warnings.add("The other flags leave nothing to measure for " + String.join(", ", idle) + ".");
    }
    if (request.overrides().requirements().contains(Requirement.DURABLE)
        && cells.stream().anyMatch(cell -> cell.workload().writes())
        && cells.stream().noneMatch(cell -> cell.workload().durability() == Durability.COMMIT)) {
      warnings.add(
          "--require durable only chooses the stores. To measure them with synced commits, add --durability commit.");
    }
    return warnings;
  }

  static boolean affects(String flag, List<Cell> cells, List<Variant> variants) {
    return whyUnused(flag, cells, variants).isEmpty();
  }

  /** Whether a cell is of the store, or of one of its versions or variants. */
  private static boolean measures(String id, List<Cell> cells, List<Variant> variants) {
    Set<String> ids =
        Stream.concat(
                Stream.of(id),
                variants.stream().filter(variant -> variant.store().equals(id)).map(Variant::id))
            .collect(Collectors.toSet());
    return cells.stream().anyMatch(cell -> ids.contains(cell.store()));
  }

  private static Optional<String> whyUnused(String flag, List<Cell> cells, List<Variant> variants) {
    if (flag.startsWith(OF_OPTION)
        && !measures(flag.substring(OF_OPTION.length()), cells, variants)) {
      return Optional.of(
          flag + " names a store that is not measured; add it to --store, or leave the option out");
    }
    if (OF_DATA.contains(flag) && cells.stream().allMatch(cell -> cell.data().keys().fromTrace())) {
      return Optional.of(
          "a trace brings its own data; leave out --keys, --value-size, --order and --entries");
    }
    if (Set.of("--keys", "--value-size").contains(flag)
        && cells.stream().allMatch(cell -> cell.data().keys().fromFile())) {
      return Optional.of("a data file brings its own keys and values; leave out " + flag);
    }
    return Settings.withFlags().stream()
        .filter(setting -> setting.flagName().equals(flag))
        .findFirst()
        .map(
            setting ->
                cells.stream().map(cell -> cell.workload().whyIgnores(setting)).distinct().toList())
        .filter(reasons -> reasons.stream().allMatch(Optional::isPresent))
        .map(reasons -> reasons.stream().flatMap(Optional::stream).collect(joining("; also, ")));
  }
}

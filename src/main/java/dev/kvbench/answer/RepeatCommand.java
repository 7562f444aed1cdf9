package dev.kvbench.answer;

import static java.util.stream.Collectors.joining;

import dev.kvbench.result.Environment;
import dev.kvbench.result.Results;
import dev.kvbench.result.RunPart;
import dev.kvbench.result.StudyFacts;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Effort;
import dev.kvbench.spec.Question;
import dev.kvbench.spec.Settings;
import dev.kvbench.stats.Groups;
import dev.kvbench.text.Counts;
import dev.kvbench.text.Names;
import dev.kvbench.text.Percentages;
import dev.kvbench.text.StartCommand;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The command that does the work of a saved run again. The saved command alone would not: it lacks
 * the JVM's options, the sizes that a budget chose, and the rounds of the runs that were merged
 * with it.
 */
public final class RepeatCommand {
  /** The flags of its size and effort stand last in a command, after all text of the user's. */
  private static final Pattern PARTS =
      Pattern.compile(
          "(?s)(?<work>.*?)( --entries (?<percent>[\\d.]+)%)?(?<ram> --ram-percent [\\d.]+)?(?<gate> --baseline \\S+( --fail-above \\S+)?)?"
              + "(?<effort>( --(precision|budget|rounds) \\S+)*)(?<strict> --strict)?(?<seed> --seed -?\\d+)");

  private RepeatCommand() {}

  /** A line for each run of other work that was merged. */
  public static String of(Results results) {
    return ofParts(results, results.runs(), cell -> true);
  }

  public static String of(Results results, StudyFacts study) {
    Predicate<Cell> own = cell -> cell.study().equals(study.name());
    List<RunPart> parts =
        results.runs().stream()
            .filter(part -> !cellsOf(results, List.of(part), own).isEmpty())
            .toList();
    List<String> commands = Groups.firsts(study.command().lines().toList(), RepeatCommand::workOf);
    return commands.size() == 1 && !parts.isEmpty()
        ? pinned(commands.get(0), results, parts, own)
        : ofParts(results, parts, cell -> true);
  }

  private static String ofParts(Results results, List<RunPart> parts, Predicate<Cell> chosen) {
    return Groups.of(parts, part -> workOf(part.run().unshardedCommand())).stream()
        .map(alike -> pinned(alike.get(0).run().unshardedCommand(), results, alike, chosen))
        .collect(joining("\n"));
  }

  private static String workOf(String command) {
    Matcher words = PARTS.matcher(command);
    return words.matches() ? command.substring(0, words.start("effort")) : command;
  }

  private static String pinned(
      String command, Results results, List<RunPart> parts, Predicate<Cell> chosen) {
    RunPart first = parts.get(0);
    Matcher words = PARTS.matcher(command);
    if (!words.matches() || first.run().question() instanceof Question.Tune) {
      return typed(first.environment(), command);
    }
    List<Cell> cells = cellsOf(results, parts, chosen);
    int[] rounds = Results.roundsByCell(parts, results.cells().size());
    double scale = first.run().effort().budget().map(Effort.Budget::scale).orElse(1.0);
    return typed(first.environment(), words.group("work"))
        + (scale == 1
            ? optional(words, "percent").map(percent -> " --entries " + percent + "%").orElse("")
                + optional(words, "ram").orElse("")
            : sizeOf(words, cells, scale))
        + optional(words, "gate").orElse("")
        + (first.run().effort() instanceof Effort.Precision
            ? words.group("effort")
            : " --rounds " + IntStream.of(rounds).max().orElse(first.run().rounds()))
        + optional(words, "strict").orElse("")
        + words.group("seed");
  }

  /** A saved command as this user would type it, with the options that its JVM had. */
  static String typed(Environment machine, String saved) {
    String options = machine.tuning().stream().map(Names::shellWord).collect(joining(" "));
    return (options.isEmpty() ? "" : "JDK_JAVA_OPTIONS=" + Names.shellWord(options) + " ")
        + StartCommand.typed(saved);
  }

  /** What a budget cut: the entries or, where the user fixed those, the seconds of traffic. */
  private static String sizeOf(Matcher words, List<Cell> cells, double scale) {
    Cell first = cells.get(0);
    if (words.group("work").matches("(?s).* --entries \\d+( .*)?")) {
      return " --seconds " + Counts.plain(first.workload().timeLimit());
    }
    boolean oneSize =
        Groups.of(cells, cell -> cell.data().entries()).size() == 1
            && cells.stream()
                .noneMatch(
                    cell -> cell.setsEntries() || cell.settings().containsKey(Settings.TRACE));
    return oneSize
        ? " --entries " + first.data().entries()
        : " --entries "
            + Percentages.text(
                scale * optional(words, "percent").map(Double::parseDouble).orElse(100.0) / 100)
            + optional(words, "ram").orElse("");
  }

  private static Optional<String> optional(Matcher words, String group) {
    return Optional.ofNullable(words.group(group));
  }

  private static List<Cell> cellsOf(Results results, List<RunPart> parts, Predicate<Cell> chosen) {
    return parts.stream()
        .flatMap(part -> part.cells().stream())
        .map(place -> results.cells().get(place).cell())
        .filter(chosen)
        .toList();
  }
}

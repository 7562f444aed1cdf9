package dev.kvbench.report.words;

import static java.util.stream.Collectors.joining;

import dev.kvbench.comparison.Check;
import dev.kvbench.comparison.Figure;
import dev.kvbench.question.gate.GateAnswer;
import dev.kvbench.stats.Difference;
import dev.kvbench.stats.Groups;
import dev.kvbench.stats.Verdict;
import dev.kvbench.text.Counts;
import dev.kvbench.text.StartCommand;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What a gate found, in words. Every change in it is one of cost, so above 0 is worse. */
public record GateSummary(GateAnswer answer, String baseName) {
  /** More figures than this are counted, and left to the table. */
  private static final int MOST_NAMED = 3;

  public String text() {
    String limit = "more than %s worse than %s".formatted(answer.gate().threshold(), baseName);
    return switch (answer.verdict()) {
      case PASSED ->
          Words.sentences(
              Stream.of(
                  "Passed: no figure%s is %s.".formatted(subjects(), limit),
                  sentence(
                      "Worse, but within the threshold",
                      check -> check.difference() == Difference.WORSE),
                  sentence("Better", check -> check.difference() == Difference.BETTER)));
      case FAILED ->
          Words.sentences(
              Stream.of(
                  "Regressed against %s, at a threshold of %s."
                      .formatted(baseName, answer.gate().threshold()),
                  sentence(
                      "Worse, and beyond the threshold",
                      check -> check.is(Verdict.FAILED) && check.beyondThreshold()),
                  sentence(
                      "Worse, though not shown to be beyond the threshold",
                      check ->
                          check.is(Verdict.FAILED)
                              && check.change().isPresent()
                              && !check.beyondThreshold()),
                  sentence("Missing", check -> check.pair().missing()),
                  answer
                      .obstacle()
                      .filter(GateAnswer.Obstacle.NEW_UNFINISHED::equals)
                      .map(obstacle -> Words.capital(inWords(obstacle)))
                      .orElse("")));
      case INCONCLUSIVE ->
          "Inconclusive: "
              + answer.obstacle().map(GateSummary::inWords).orElseGet(() -> whyInconclusive(limit));
    };
  }

  /** As {@code readKey time}. The cells of a mean may differ in the name of their work. */
  public static String figureOf(Check check) {
    Figure figure = check.pair().base();
    boolean oneWork = Groups.of(check.pairs(), pair -> pair.base().name().work()).size() == 1;
    return ((oneWork ? figure.name().work() : "") + " " + PlotNames.costOf(figure.metric()))
        .strip();
  }

  private String whyInconclusive(String limit) {
    List<Check> checks = answer.gate().checks();
    List<Check> open = checks.stream().filter(check -> check.is(Verdict.INCONCLUSIVE)).toList();
    if (open.isEmpty()) {
      return baseName + " has no figure to compare with; choose another baseline.";
    }
    long worse = open.stream().filter(check -> check.difference() == Difference.WORSE).count();
    return Words.sentences(
        Stream.of(
            "no figure is shown to be %s, but that is not ruled out for %s of %s: %s."
                .formatted(
                    limit, Counts.format(open.size()), Counts.format(checks.size()), named(open)),
            worse == 0
                ? ""
                : "%s shown to be worse, by an amount that may be within the threshold."
                    .formatted(
                        open.size() == 1
                            ? "It is"
                            : Counts.format(worse) + " of them " + (worse == 1 ? "is" : "are")),
            open.stream().anyMatch(check -> check.change().isPresent())
                ? "More rounds, or fewer figures, would narrow this."
                : ""));
  }

  private static String inWords(GateAnswer.Obstacle obstacle) {
    return switch (obstacle) {
      case SMOKETEST ->
          "a smoketest's times are noise; run " + StartCommand.with("benchmark") + ".";
      case UNFINISHED -> "the run is unfinished; finish it with --resume.";
      case SHARD_MISSING -> "a shard is missing; merge again with all of them.";
      case BASE_UNFINISHED -> "the base is unfinished; finish it with --resume.";
      case NEW_UNFINISHED -> "the new run is unfinished; finish it with --resume.";
    };
  }

  /** Empty if no figure is such. A mean is named only where it fails the gate. */
  private String sentence(String start, Predicate<Check> chosen) {
    List<Check> checks =
        Stream.concat(
                answer.gate().means().stream().filter(mean -> mean.is(Verdict.FAILED)),
                answer.gate().checks().stream())
            .filter(chosen)
            .toList();
    return checks.isEmpty() ? "" : start + ": " + named(checks) + ".";
  }

  private String named(List<Check> checks) {
    return checks.stream()
            .sorted(Check.WORST_FIRST)
            .limit(MOST_NAMED)
            .map(this::inWords)
            .collect(joining("; "))
        + (checks.size() > MOST_NAMED
            ? "; and " + Counts.of(checks.size() - MOST_NAMED, "more figure")
            : "");
  }

  private String inWords(Check check) {
    Figure.Name name = check.pair().subject().name();
    boolean oneData = answer.gate().byData().size() == 1;
    String change =
        check
            .change()
            .map(known -> " " + Formats.changeWithInterval(known.cost()))
            .orElse(check.pair().missing() ? "" : " could not be compared");
    return figureOf(check)
        + " of "
        + name.store()
        + (check.pairs().size() > 1
            ? change + " in the mean of " + Counts.of(check.pairs().size(), "figure")
            : (oneData ? "" : " (" + name.heading() + ")") + change);
  }

  /** The stores that were judged, if they are few. */
  private String subjects() {
    List<String> stores =
        answer.gate().checks().stream()
            .map(check -> check.pair().subject().name().store())
            .distinct()
            .toList();
    return stores.size() > MOST_NAMED ? "" : " of " + Words.list(stores);
  }
}

package dev.kvbench.report.pages;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.kvbench.diagnosis.SlowCause;
import dev.kvbench.question.level.ServiceVerdicts;
import dev.kvbench.report.words.CauseWords;
import dev.kvbench.report.words.Formats;
import dev.kvbench.report.words.TieWords;
import dev.kvbench.report.words.Words;
import dev.kvbench.report.words.WorkWords;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Outcome;
import dev.kvbench.spec.Cause;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.ServiceLevel;
import dev.kvbench.spec.Slice;
import dev.kvbench.spec.Workload;
import dev.kvbench.stats.Groups;
import dev.kvbench.stats.Histograms;
import dev.kvbench.stats.Verdict;
import dev.kvbench.text.Counts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Says which stores met their service levels, and why the others did not. */
record ServiceLevelWords(Scenario scenario) {
  private static final int MOST_EXPLAINED = 3;

  /** More stores that passed are counted, since the table beside the answer names them. */
  private static final int MOST_NAMED = 5;

  /** The observed calls, or the undisturbed ones. */
  interface Calls {
    List<String> in(Outcome.Measured round, ServiceLevel level);
  }

  static List<String> callsOf(CellResult result, ServiceLevel level, Calls calls) {
    return result.measured().stream().flatMap(round -> calls.in(round, level).stream()).toList();
  }

  static String inWords(List<ServiceLevel> levels) {
    return Words.list(Lists.transform(levels, ServiceLevel::toString));
  }

  String answer(TieWords<CellResult> tie, MemorySplit memory) {
    List<CellResult> cells = new ArrayList<>(scenario.cells());
    cells.sort(
        Comparator.comparing((CellResult result) -> !result.ok())
            .thenComparing(result -> result.ok() ? ServiceVerdicts.of(result) : Verdict.FAILED));
    Workload workload = scenario.first().workload();
    String watched =
        cells.stream()
            .filter(CellResult::ok)
            .findFirst()
            .map(result -> "In " + watched(result) + ", ")
            .orElse("");
    boolean open =
        cells.stream()
            .anyMatch(
                result ->
                    !result.unsupported()
                        && (!result.ok() || ServiceVerdicts.of(result) == Verdict.INCONCLUSIVE));
    String advice =
        cells.size() == 1
            ? scenario.labelOf(cells.get(0))
                + (!tie.tied().isEmpty()
                    ? " will do"
                    : open ? " may or may not do" : " will not do")
            : !tie.tied().isEmpty()
                ? tie.advice()
                : open ? "no store has passed yet" : "none of these stores will do";
    String start =
        "For %s with %s, %s."
            .formatted(
                WorkWords.brief(scenario.first()),
                Words.list(workload.procedure().levels().texts()),
                advice);
    String verdicts =
        watched
            + Groups.of(cells, ServiceLevelWords::verdictOn).stream()
                .map(this::clauseOn)
                .collect(joining("; "))
            + ".";
    return Words.sentences(
        Stream.concat(
            Stream.of(
                start,
                verdicts,
                tie.reasons(),
                memory.inWords(
                    tie.tieBreak()
                        .winner()
                        .or(() -> tie.tied().stream().findFirst())
                        .orElse(cells.get(0)))),
            reasons(cells).limit(MOST_EXPLAINED)));
  }

  /** Stores with the same reason share one. */
  private Stream<String> reasons(List<CellResult> cells) {
    return Groups.of(
            cells.stream().filter(result -> !why(result).isEmpty()).toList(),
            result -> why(result).replace(shortNameOf(result), ""))
        .stream()
        .map(
            alike ->
                why(alike.get(0))
                    + (alike.size() == 1
                        ? ""
                        : " The same goes for "
                            + Words.list(alike.stream().skip(1).map(this::shortNameOf).toList())
                            + "."));
  }

  /** A sentence on what kept a store from passing; empty if nothing did, or only too few rounds. */
  String why(CellResult result) {
    if (!result.ok() || ServiceVerdicts.of(result) == Verdict.PASSED) {
      return "";
    }
    String store = shortNameOf(result);
    if (ServiceVerdicts.missedByTheMachine(result)) {
      return "The miss of %s is not its own: %s. Undisturbed, it had %s. Run this again on a quieter machine."
          .formatted(
              store,
              CauseWords.of(result, Cause.MACHINE),
              Words.list(
                  Lists.transform(
                      result.cell().workload().procedure().slo(),
                      level -> level.figure() + " " + latency(result, level))));
    }
    if (ServiceVerdicts.ofLimits(result) == Verdict.PASSED) {
      return "%s was within the limits, but %s. Raise --seconds to see how it goes on."
          .formatted(
              store,
              ServiceVerdicts.slowsDown(result)
                  ? "kept getting slower"
                  : "had not reached a steady state");
    }
    if (ServiceVerdicts.ofSpeed(result) == Verdict.PASSED) {
      return "";
    }
    boolean failed = ServiceVerdicts.ofSpeed(result) == Verdict.FAILED;
    return SlowCause.ofTheStore(result)
        .filter(cause -> failed || ServiceVerdicts.missesOnAverage(result))
        .map(
            cause ->
                "%s %s it: %s."
                    .formatted(store, failed ? "misses" : "may miss", CauseWords.of(result, cause)))
        .orElse("");
  }

  /** Each round is one open store. */
  static String watched(CellResult result) {
    return !result.ok()
        ? Formats.ABSENT
        : Counts.of(result.measured().size(), "round")
            + " of "
            + (result.cell().workload().timeLimit() > 0
                    && !result.cell().traffic().orElseThrow().finite()
                ? Counts.plain(result.cell().workload().timeLimit()) + " s"
                : Formats.time(result.elapsed().estimate().value()));
  }

  private String clauseOn(List<CellResult> alike) {
    String verdict = verdictOn(alike.get(0));
    if (alike.size() > MOST_NAMED && verdict.equals(Verdict.PASSED.toString())) {
      return Counts.of(alike.size(), "store") + " " + verdict;
    }
    String stores =
        Words.list(Lists.transform(alike, result -> shortNameOf(result) + reasonOf(result)));
    return !alike.get(0).ok()
        ? stores
            + " had no figures ("
            + alike.get(0).problem().map(Outcome::status).orElse("not run")
            + ")"
        : ServiceVerdicts.of(alike.get(0)) == Verdict.INCONCLUSIVE
            ? stores + " neither passed nor failed"
            : stores + " " + verdict;
  }

  static String verdictOn(CellResult result) {
    return result
        .problem()
        .map(problem -> "not measured: " + problem.status())
        .orElseGet(() -> ServiceVerdicts.of(result).toString());
  }

  /** What kept a store from passing, in brackets. */
  private static String reasonOf(CellResult result) {
    if (!result.ok() || ServiceVerdicts.of(result) == Verdict.PASSED) {
      return "";
    }
    if (ServiceVerdicts.ofRate(result) != Verdict.PASSED) {
      return result.has(Slice.WHOLE, Metric.KEPT_UP)
          ? " (a group of clients reached "
              + Formats.percent(result.mean(Metric.KEPT_UP))
              + "% of its rate)"
          : " (it did " + Formats.value(Metric.THROUGHPUT, result.mean(Metric.THROUGHPUT)) + ")";
    }
    return result.cell().workload().procedure().slo().stream()
        .filter(level -> ServiceVerdicts.of(result, level) != Verdict.PASSED)
        .map(
            level ->
                " ("
                    + level.figure()
                    + " "
                    + latency(
                        result,
                        level,
                        ServiceVerdicts.missedByTheMachine(result)
                            ? Outcome.Measured::histogramsFor
                            : Outcome.Measured::undisturbedFor)
                    + ")")
        .collect(joining())
        .concat(
            ServiceVerdicts.ofMemory(result) == Verdict.PASSED
                ? ""
                : " (memory " + MemorySplit.peakOf(result) + ")")
        .replace(") (", ", ");
  }

  static String latency(CellResult result, ServiceLevel level) {
    return latency(result, level, Outcome.Measured::undisturbedFor);
  }

  static String latency(CellResult result, ServiceLevel level, Calls kind) {
    List<String> calls = callsOf(result, level, kind);
    return Histograms.count(calls) < level.fewestCalls()
        ? Formats.TOO_FEW
        : Formats.time((double) Histograms.valueAt(calls, level.percentile()));
  }

  private String shortNameOf(CellResult result) {
    return scenario.results().shorten(scenario.labelOf(result), scenario.results().storeOf(result));
  }
}

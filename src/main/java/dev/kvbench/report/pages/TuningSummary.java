package dev.kvbench.report.pages;

import static java.util.stream.Collectors.joining;

import dev.kvbench.question.tune.TuneAnswer;
import dev.kvbench.report.view.Block;
import dev.kvbench.report.view.Claim;
import dev.kvbench.report.view.Table;
import dev.kvbench.report.words.Formats;
import dev.kvbench.report.words.GateSummary;
import dev.kvbench.report.words.PlotNames;
import dev.kvbench.report.words.Terms;
import dev.kvbench.report.words.Words;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Conditions;
import dev.kvbench.result.Results;
import dev.kvbench.spec.Goal;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Slice;
import dev.kvbench.spec.Tuning;
import dev.kvbench.stats.Change;
import dev.kvbench.stats.Difference;
import dev.kvbench.stats.Verdict;
import dev.kvbench.text.Counts;
import dev.kvbench.text.Names;
import dev.kvbench.text.OptionsText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What {@code tune} says. Its claim rests on the confirmation alone, and never on the search. */
record TuningSummary(Results results, TuneAnswer answer) {
  Conclusion conclusion() {
    Tuning tuning = tuning();
    Optional<Change> confirmed = answer.confirmed();
    boolean gains = answer.gains();
    GateViews against = new GateViews(answer.figures(), false);
    List<Table> tables = new ArrayList<>(against.tables());
    Table.of(confirmed.map(Change::cost).stream().toList())
        .text("Goal", cost -> tuning.goal().toString())
        .number(Terms.CHANGE, cost -> Formats.change(cost.value()))
        .number(
            Formats.intervalName(results.alpha()), cost -> Formats.interval(cost, Formats::change))
        .buildIfAny()
        .ifPresent(goal -> tables.add(0, goal));
    List<Table> memory =
        tuning.goal() != Goal.MEMORY
            ? List.of()
            : Scenario.of(results, results.started()).stream()
                .flatMap(scenario -> new MemorySplit(scenario).table().stream())
                .toList();
    tables.addAll(memory);
    List<Block> blocks =
        new ArrayList<>(
            List.of(
                against.chart("the defaults"),
                new Block.Summary(
                    new Block.Heading(
                        gains
                            ? "To use these settings, give any run these flags"
                            : "To try these settings all the same, give any run these flags"),
                    new Block.Code(flags()),
                    new Block.Note(inItsOwnForm()),
                    new Block.Heading("These settings against the defaults, on fresh samples")),
                new Block.Summary(List.<Block>copyOf(tables))));
    blocks.addAll(new TuningTrials(tuning).blocks());
    blocks.add(
        new Block.Terminal(
            memory.isEmpty() ? against.worstInBrief() : memory.get(0),
            gains ? List.of("To use them in a run: " + flags(), inItsOwnForm()) : List.of()));
    return new Conclusion(
        List.of(
            new Claim(
                confirmed
                    .map(known -> inWords(known, gains))
                    .orElse(
                        "Keep your settings: the defaults or the best of the search have no figures."),
                gains ? (price() + cut()).strip() : "",
                tables)),
        blocks);
  }

  private Tuning tuning() {
    return answer.question().search();
  }

  private String inWords(Change confirmed, boolean gains) {
    Tuning tuning = tuning();
    String figure =
        switch (tuning.goal()) {
          case THROUGHPUT -> PlotNames.costOf(Metric.THROUGHPUT);
          case P99 -> "p99";
          case DISK -> "size on disk";
          case MEMORY -> "peak memory";
        };
    String effect = figure + " by " + Formats.changeWithInterval(confirmed.cost());
    String store = results.store(answer.question().store()).label();
    String options = OptionsText.of(tuning.winner());
    String tried =
        "%s of %s".formatted(tuning.trials().size(), Counts.of(tuning.size() - 1, "other setting"));
    String search =
        "The search tried %s, on %s entries."
            .formatted(
                tried,
                Counts.format(
                    answer.defaults().stream()
                        .mapToLong(result -> result.cell().data().entries())
                        .max()
                        .orElse(0)));
    return gains
        ? "Change %s of %s: %s. On fresh samples, that changed its %s against the defaults%s. %s"
            .formatted(
                tuning.winner().size() == 1
                    ? "this setting"
                    : "these " + tuning.winner().size() + " settings",
                store,
                options,
                effect,
                peak().map(bytes -> ", to " + bytes + ", and it kept " + otherLevels()).orElse(""),
                search)
        : "Keep your settings of %s. %s The best of them, %s, changed the %s on fresh samples%s."
            .formatted(
                store,
                search,
                options,
                effect,
                answer.otherLevels() != Verdict.PASSED
                    ? (answer.otherLevels() == Verdict.FAILED
                            ? ", but did not keep "
                            : ", but was not shown to keep ")
                        + otherLevels()
                    : confirmed.difference() == Difference.INCONCLUSIVE
                        ? ", so a gain is neither shown nor ruled out"
                        : "");
  }

  /** That of the tuned store, where memory is the goal. */
  private Optional<String> peak() {
    return answer.tuned().stream()
        .filter(
            result -> tuning().goal() == Goal.MEMORY && result.has(Slice.WHOLE, Metric.RSS_ANON))
        .max(Comparator.comparingDouble(result -> result.mean(Metric.RSS_ANON)))
        .map(MemorySplit::peakOf);
  }

  private String otherLevels() {
    return Words.list(
        Stream.concat(
                Stream.of("the rate"),
                answer.tuned().stream()
                    .flatMap(result -> result.cell().workload().procedure().slo().stream())
                    .map(Object::toString)
                    .distinct())
            .toList());
  }

  /** Settings that win in a small store can lose in a larger one. */
  private String cut() {
    return results.run().effort().budget().filter(budget -> budget.scale() < 1).isEmpty()
            || tuning().command().contains("--entries")
        ? ""
        : " The budget cut the entries, and these settings may lose in a larger store; give --entries for yours.";
  }

  private String price() {
    List<String> worse =
        answer.figures().checks().stream()
            .filter(check -> check.difference() == Difference.WORSE)
            .map(
                check ->
                    GateSummary.figureOf(check)
                        + " "
                        + Formats.change(check.change().orElseThrow().cost().value()))
            .limit(3)
            .toList();
    return worse.isEmpty() ? "" : " The price: " + Words.list(worse) + ".";
  }

  private String flags() {
    String id = answer.question().store();
    return "--store "
        + Names.shellWord(id)
        + tuning().winner().entrySet().stream()
            .map(
                option ->
                    option.getKey().startsWith("--")
                        ? " " + option.getKey() + " " + option.getValue()
                        : " --option " + Names.shellWord(id + "." + option))
            .collect(joining());
  }

  private static Map<String, String> stated(List<CellResult> cells) {
    return cells.stream()
        .flatMap(result -> Stream.ofNullable(result.conditions()))
        .map(Conditions::settings)
        .findFirst()
        .orElse(Map.of());
  }

  private String inItsOwnForm() {
    if (!tuning().settingsFile().isEmpty()) {
      Map<String, String> defaults = stated(answer.defaults());
      String changed =
          stated(answer.tuned()).entrySet().stream()
              .filter(
                  setting ->
                      tuning().goal() == Goal.MEMORY && !defaults.entrySet().contains(setting))
              .map(Object::toString)
              .collect(joining("; "));
      return "The file "
          + Tuning.FILE
          + " in the run's folder has them in the library's own form, with the changed lines marked. It leaves out the cache and the durability of each write."
          + (changed.isEmpty() ? "" : " The open store reported these changes: " + changed + ".");
    }
    return results.store(answer.question().store()).options().stream()
            .filter(option -> tuning().winner().containsKey(option.name()))
            .map(
                option ->
                    "%s=%s: %s"
                        .formatted(
                            option.name(),
                            tuning().winner().get(option.name()),
                            option.description()))
            .collect(joining(" "))
        + answer.tuned().stream()
            .flatMap(result -> Stream.ofNullable(result.conditions()))
            .map(Conditions::settings)
            .filter(settings -> !settings.isEmpty())
            .findFirst()
            .map(settings -> " The open store reported " + OptionsText.of(settings) + ".")
            .orElse("");
  }
}

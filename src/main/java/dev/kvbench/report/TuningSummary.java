package dev.kvbench.report;

import static java.util.stream.Collectors.joining;

import dev.kvbench.report.view.Block;
import dev.kvbench.report.view.Claim;
import dev.kvbench.report.view.Table;
import dev.kvbench.result.BaselineComparison;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Conditions;
import dev.kvbench.result.Tuning;
import dev.kvbench.spec.Budget;
import dev.kvbench.spec.Goal;
import dev.kvbench.stats.Comparison;
import dev.kvbench.stats.Estimate;
import dev.kvbench.stats.Ratios;
import dev.kvbench.text.Counts;
import dev.kvbench.text.Names;
import dev.kvbench.text.OptionsText;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What {@code tune} says. Its claim rests on the confirmation alone, and never on the search. */
record TuningSummary(BaselineComparison comparison, Tuning tuning) {

  Conclusion conclusion() {
    Optional<Comparison> confirmed = confirmed();
    boolean gains =
        confirmed.filter(known -> known.verdict() == Comparison.Verdict.FASTER).isPresent();
    BaselineSummary against = new BaselineSummary(comparison);
    List<Table> tables = new ArrayList<>(against.tables());
    Table.of(confirmed.map(this::changeOf).stream().toList())
        .text("Goal", change -> tuning.goal().toString())
        .number("Change", change -> Formats.change(change.value()))
        .number("95% interval", change -> Formats.interval(change, Formats::change))
        .buildIfAny()
        .ifPresent(goal -> tables.add(0, goal));
    List<Block> blocks =
        new ArrayList<>(
            List.of(
                against.chart(),
                new Block.Summary(
                    new Block.Heading(
                        gains
                            ? "To use the leader, give any run these flags"
                            : "To try the leader all the same, give any run these flags"),
                    new Block.Code(flags()),
                    new Block.Note(inItsOwnForm()),
                    new Block.Heading("The leader against the defaults, on fresh samples")),
                new Block.Summary(List.<Block>copyOf(tables))));
    blocks.addAll(new TuningTrials(tuning).blocks());
    return new Conclusion(
        List.of(
            new Claim(
                confirmed
                    .map(known -> answer(known, gains))
                    .orElse(
                        "No gain is confirmed: the defaults or the leader of the search have no figures."),
                gains ? (price() + cut()).strip() : "",
                tables)),
        blocks);
  }

  /** The leader's cost over that of the defaults. */
  private Optional<Comparison> confirmed() {
    return Tuning.costOf(cellsOf(true), tuning.goal())
        .flatMap(
            base ->
                Tuning.costOf(cellsOf(false), tuning.goal())
                    .map(
                        own ->
                            new Ratios(List.of(base, own), comparison.results().alpha()).of(1, 0)));
  }

  private Estimate changeOf(Comparison cost) {
    return tuning.goal() == Goal.THROUGHPUT ? cost.ratio().inverse() : cost.ratio();
  }

  private String answer(Comparison confirmed, boolean gains) {
    String effect =
        (tuning.goal() == Goal.DISK ? "size on disk" : tuning.goal())
            + " by "
            + Formats.changeWithInterval(changeOf(confirmed));
    String store = comparison.results().store(comparison.baseline().store()).label();
    String options = OptionsText.of(tuning.winner());
    String tried =
        "%s of %s".formatted(tuning.trials().size(), Counts.of(tuning.size() - 1, "other setting"));
    return gains
        ? "With %s, %s changes its %s against the defaults, confirmed on fresh samples. The search tried %s, at %s."
            .formatted(
                options,
                store,
                effect,
                tried,
                Counts.format(
                        cellsOf(true).stream()
                            .mapToLong(result -> result.cell().data().entries())
                            .max()
                            .orElse(0))
                    + " entries")
        : "No better than the defaults%s: the search tried %s of %s. On fresh samples its leader, %s, changed the %s."
            .formatted(
                confirmed.verdict() == Comparison.Verdict.INCONCLUSIVE
                    ? ", as far as these rounds can tell"
                    : "",
                tried,
                store,
                options,
                effect);
  }

  /** Settings that win in a small store can lose in a larger one. */
  private String cut() {
    Budget budget = comparison.results().run().budget();
    return budget == null || budget.scale() == 1 || tuning.command().contains("--entries")
        ? ""
        : " The budget cut the entries, and these settings may lose in a larger store; give --entries for yours.";
  }

  private String price() {
    List<String> worse =
        comparison.changes().stream()
            .filter(change -> change.row().verdict().equals("worse"))
            .map(
                change ->
                    change.next().cell().operation()
                        + " "
                        + change.metric()
                        + " "
                        + Formats.change(change.ratio().orElseThrow().value()))
            .limit(3)
            .toList();
    return worse.isEmpty() ? "" : " The price: " + Words.list(worse) + ".";
  }

  private String flags() {
    String id = comparison.baseline().store();
    return "--store "
        + Names.shellWord(id)
        + tuning.winner().entrySet().stream()
            .map(option -> " --option " + Names.shellWord(id + "." + option))
            .collect(joining());
  }

  private String inItsOwnForm() {
    if (!tuning.settingsFile().isEmpty()) {
      return "The file "
          + Tuning.FILE
          + " in the run's folder has them in the library's own form. It leaves out the cache and the durability of each write.";
    }
    return comparison.results().store(comparison.baseline().store()).options().stream()
            .filter(option -> tuning.winner().containsKey(option.name()))
            .map(
                option ->
                    "%s=%s: %s"
                        .formatted(
                            option.name(),
                            tuning.winner().get(option.name()),
                            option.description()))
            .collect(joining(" "))
        + cellsOf(false).stream()
            .flatMap(result -> Stream.ofNullable(result.conditions()))
            .map(Conditions::settings)
            .filter(settings -> !settings.isEmpty())
            .findFirst()
            .map(settings -> " The open store reported " + OptionsText.of(settings) + ".")
            .orElse("");
  }

  private List<CellResult> cellsOf(boolean defaults) {
    return comparison.results().cells().stream()
        .filter(result -> result.store().equals(comparison.baseline().store()) == defaults)
        .toList();
  }
}

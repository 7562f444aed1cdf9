package dev.kvbench.report;

import static dev.kvbench.report.RecoverySummary.harmTo;
import static dev.kvbench.report.RecoverySummary.kills;
import static dev.kvbench.report.RecoverySummary.levelOf;
import static dev.kvbench.report.RecoverySummary.total;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.kvbench.model.Capability;
import dev.kvbench.model.Durability;
import dev.kvbench.report.view.Axis;
import dev.kvbench.report.view.Block;
import dev.kvbench.report.view.Claim;
import dev.kvbench.report.view.Finding;
import dev.kvbench.report.view.RowChart;
import dev.kvbench.report.view.Table;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Outcome;
import dev.kvbench.spec.Metric;
import dev.kvbench.stats.Estimate;
import dev.kvbench.stats.Groups;
import dev.kvbench.text.Counts;
import dev.kvbench.text.OptionsText;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What the kills of a study showed, in words and as a chart. */
record RecoveryFindings(RecoverySummary recovery) {
  private static final int MOST_NAMED = 3;

  Conclusion conclusion() {
    List<CellResult> tested = recovery.cells().stream().filter(CellResult::ok).toList();
    List<CellResult> promised =
        tested.stream().filter(result -> levelOf(result) != Durability.NONE).toList();
    List<CellResult> judged = promised.isEmpty() ? tested : promised;
    List<CellResult> harmed =
        judged.stream()
            .filter(result -> harmTo(result).isPresent())
            .sorted(Comparator.comparingLong(result -> -total(result, Metric.LOST)))
            .toList();
    List<List<CellResult>> stores = Groups.of(judged, CellResult::store);
    List<List<CellResult>> sound =
        stores.stream().filter(own -> own.stream().noneMatch(harmed::contains)).toList();
    String levels =
        Words.brief(
            judged.stream()
                .map(RecoverySummary::levelOf)
                .distinct()
                .sorted()
                .map(Durability::toString)
                .toList(),
            MOST_NAMED,
            "or");
    String text =
        "Killed at durability %s, %s of %s lost no acknowledged write."
                .formatted(levels, sound.size(), Counts.of(stores.size(), "store"))
            + (harmed.isEmpty()
                ? ""
                : " "
                    + Words.brief(
                        Lists.transform(
                            harmed,
                            result ->
                                "%s at %s %s"
                                    .formatted(
                                        recovery.labelOf(result),
                                        levelOf(result),
                                        harmTo(result).orElseThrow())),
                        MOST_NAMED,
                        "and")
                    + ".");
    Table table = recovery.table();
    RowChart chart =
        new RowChart(
            Axis.COUNT,
            null,
            Stream.concat(
                    harmed.stream()
                        .map(
                            result ->
                                row(recovery.labelOf(result) + " at " + levelOf(result), result)),
                    sound.stream()
                        .map(own -> row(recovery.results().labelOf(own.get(0)), own.get(0))))
                .toList());
    return new Conclusion(
        new Claim(text, "A few kills can show a loss, but cannot rule one out.", List.of(table)),
        new Block.Findings(
            new Finding(
                "acknowledged writes that were lost",
                "in all kills at durability " + levels + ".",
                chart)),
        new Block.Summary(
            table,
            new Block.Claims(details().stream().map(detail -> new Claim(detail, table)).toList())));
  }

  private static RowChart.Row row(String label, CellResult result) {
    long lost = total(result, Metric.LOST);
    return lost == 0 && harmTo(result).isPresent()
        ? RowChart.Row.absent(label, result.store(), harmTo(result).orElseThrow())
        : RowChart.Row.of(
            label,
            result.store(),
            new Estimate((double) lost, Optional.empty()),
            Counts.format(lost));
  }

  /** A sentence for each cell that came to harm, and for those that tore batches. */
  List<String> details() {
    Stream<String> harms =
        recovery.cells().stream()
            .filter(CellResult::ok)
            .sorted(Comparator.comparing(RecoverySummary::levelOf).reversed())
            .flatMap(
                result ->
                    harmTo(result)
                        .map(
                            harm ->
                                "%s at %s%s %s%s%s"
                                    .formatted(
                                        recovery.labelOf(result),
                                        levelOf(result),
                                        settingsOf(result),
                                        harm,
                                        remarkOn(result),
                                        judgementOf(result)))
                        .stream());
    Stream<String> torn =
        Groups.of(
                recovery.cells().stream().filter(result -> total(result, Metric.TORN) > 0).toList(),
                this::promisesBatches)
            .stream()
            .map(
                alike ->
                    Words.list(
                            alike.stream()
                                .map(result -> recovery.labelOf(result) + " at " + levelOf(result))
                                .toList())
                        + (promisesBatches(alike.get(0))
                            ? " kept only a part of some batch, against a promise of atomic batches."
                            : " kept a part of some batch, having promised no atomic batches."));
    return Stream.concat(harms, torn).toList();
  }

  private boolean promisesBatches(CellResult result) {
    return levelOf(result) != Durability.NONE
        && recovery.results().storeOf(result).has(Capability.ATOMIC_BATCHES);
  }

  /** A store is blamed only for what its own promise rules out. */
  private String judgementOf(CellResult result) {
    if (levelOf(result) == Durability.NONE) {
      return ", at a level that promises nothing.";
    }
    boolean onlyInterrupted =
        total(result, Metric.LOST) == total(result, Metric.INTERRUPTED)
            && total(result, Metric.WRONG) == 0
            && total(result, Metric.OPENED) == kills(result);
    return onlyInterrupted && !promisesBatches(result)
        ? ", each of which was being overwritten at the kill; it makes no promise for those."
        : ", which this level should prevent.";
  }

  /** How the level was set up, and what the engine reported, as a loss may depend on either. */
  private String settingsOf(CellResult result) {
    String text =
        Stream.of(
                recovery.results().storeOf(result).durabilities().getOrDefault(levelOf(result), ""),
                OptionsText.of(requireNonNull(result.conditions()).settings()))
            .filter(part -> !part.isEmpty())
            .collect(joining("; "));
    return text.isEmpty() ? "" : " (" + text + ")";
  }

  private static String remarkOn(CellResult result) {
    return result.measured().stream()
        .map(Outcome.Measured::remark)
        .filter(remark -> !remark.isEmpty())
        .findFirst()
        .map(remark -> " (" + remark + ")")
        .orElse("");
  }
}

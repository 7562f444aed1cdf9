package dev.kvbench.report.pages;

import com.google.common.collect.Lists;
import dev.kvbench.model.Durability;
import dev.kvbench.question.recovery.Kills;
import dev.kvbench.question.recovery.RecoveryAnswer;
import dev.kvbench.report.view.Axis;
import dev.kvbench.report.view.Block;
import dev.kvbench.report.view.Claim;
import dev.kvbench.report.view.Finding;
import dev.kvbench.report.view.RowChart;
import dev.kvbench.report.view.Table;
import dev.kvbench.report.words.Formats;
import dev.kvbench.report.words.RecoveryWords;
import dev.kvbench.report.words.Words;
import dev.kvbench.result.Outcome;
import dev.kvbench.spec.Metric;
import dev.kvbench.stats.Estimate;
import dev.kvbench.stats.Groups;
import dev.kvbench.text.Counts;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What the kills of a study showed, as an answer, a chart and a table. */
record RecoveryFindings(RecoveryAnswer recovery) {
  private static final int MOST_NAMED = 3;

  Conclusion conclusion() {
    RecoveryWords words = new RecoveryWords(recovery);
    List<Kills> judged = recovery.judged();
    List<Kills> harmed =
        judged.stream()
            .filter(Kills::harmed)
            .sorted(Comparator.comparingLong(kills -> -kills.total(Metric.LOST)))
            .toList();
    List<List<Kills>> stores = Groups.of(judged, Kills::store);
    List<List<Kills>> unharmed =
        stores.stream().filter(own -> own.stream().noneMatch(Kills::harmed)).toList();
    String levels =
        Words.brief(
            judged.stream().map(Kills::level).distinct().sorted().map(Durability::inWords).toList(),
            MOST_NAMED,
            "or");
    String text =
        "When killed with %s, %s of %s kept every acknowledged write."
                .formatted(levels, unharmed.size(), Counts.of(stores.size(), "store"))
            + (harmed.isEmpty()
                ? ""
                : " "
                    + Words.brief(
                        Lists.transform(
                            harmed,
                            kills ->
                                words.labelWithLevel(kills) + " " + RecoveryWords.harmOf(kills)),
                        MOST_NAMED,
                        "and")
                    + ".");
    Table table = table();
    RowChart chart =
        new RowChart(
            Axis.COUNT,
            null,
            Stream.concat(
                    harmed.stream().map(kills -> row(words.labelWithLevel(kills), kills)),
                    unharmed.stream()
                        .map(
                            own ->
                                row(recovery.results().labelOf(own.get(0).result()), own.get(0))))
                .toList());
    return new Conclusion(
        new Claim(text, "A few kills can show a loss, but cannot rule one out.", List.of(table)),
        new Block.Findings(
            new Finding(
                "acknowledged writes that were lost", "in all kills with " + levels + ".", chart)),
        new Block.Summary(
            table,
            new Block.Claims(
                words.details().stream().map(detail -> new Claim(detail, table)).toList())));
  }

  Table table() {
    return Table.of(recovery.cells(), Kills::store)
        .text("Store", new RecoveryWords(recovery)::labelOf)
        .text("Durability", kills -> kills.level().inWords())
        .column(
            Table.number("Opened"),
            kills ->
                Table.Field.badIf(
                    kills.unopened() > 0,
                    kills
                        .result()
                        .problem()
                        .map(Outcome::status)
                        .orElse(kills.total(Metric.OPENED) + " of " + kills.count())))
        .column(Table.number("Lost"), kills -> harm(kills, Metric.LOST))
        .number(
            "Acknowledged",
            kills -> kills.ok() ? Counts.format(kills.total(Metric.ACKNOWLEDGED)) : Formats.ABSENT)
        .column(Table.number("Wrong values"), kills -> harm(kills, Metric.WRONG))
        .column(Table.number("Torn batches"), kills -> harm(kills, Metric.TORN))
        .number(
            "First read",
            kills ->
                kills.total(Metric.OPENED) == 0
                    ? Formats.ABSENT
                    : Formats.timeWithMargin(kills.result().rounds(Metric.FIRST_READ).estimate()))
        .build();
  }

  /** What a store that never opened still holds is unknown, not zero. */
  private static Table.Field harm(Kills kills, Metric metric) {
    return kills.total(Metric.OPENED) == 0
        ? Table.Field.of(Formats.ABSENT)
        : Table.Field.badIf(kills.total(metric) > 0, Counts.format(kills.total(metric)));
  }

  private static RowChart.Row row(String label, Kills kills) {
    long lost = kills.total(Metric.LOST);
    return lost == 0 && kills.harmed()
        ? RowChart.Row.absent(label, kills.store(), RecoveryWords.harmOf(kills))
        : RowChart.Row.of(
            label,
            kills.store(),
            new Estimate((double) lost, Optional.empty()),
            Counts.format(lost));
  }
}

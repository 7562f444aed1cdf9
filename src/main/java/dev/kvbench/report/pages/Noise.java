package dev.kvbench.report.pages;

import dev.kvbench.diagnosis.SuspectRound;
import dev.kvbench.report.view.Table;
import dev.kvbench.report.words.Formats;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.spec.Metric;
import dev.kvbench.text.Counts;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;

/** The rounds that something other than the store may have slowed. None is left out of a figure. */
record Noise(Results results) {
  String legend() {
    return "Rounds that lie far from the median time of their measurement, or lost over 5% of their CPU time to the hypervisor. They all count in the figures.";
  }

  Optional<Table> table() {
    return Table.of(SuspectRound.in(results), one -> one.cell().store())
        .text("Store", one -> results.store(one.cell().store()).label())
        .text("Work", one -> one.cell().study() + ", " + one.cell().operation())
        .number("Round", one -> String.valueOf(one.round()))
        .number(
            "Over the median",
            one -> one.overMedian() == null ? Formats.ABSENT : Formats.ratio(one.overMedian()))
        .number(
            "Steal",
            one -> one.steal() == null ? Formats.ABSENT : Formats.percent(one.steal()) + "%")
        .text("Data", one -> one.cell().conditionsText())
        .buildIfAny();
  }

  List<String> warnings() {
    List<SuspectRound> suspects = SuspectRound.in(results);
    long outlying = suspects.stream().filter(SuspectRound::outlying).count();
    long withSteal = suspects.stream().filter(SuspectRound::muchSteal).count();
    String all =
        Counts.of(
            results.cells().stream().mapToLong(result -> result.measured().size()).sum(), "round");
    List<String> warnings = new ArrayList<>();
    if (outlying > 0) {
      warnings.add(
          "The time was far from the median in %s of %s, listed under Method. More rounds or a quieter machine would help."
              .formatted(Counts.format(outlying), all));
    }
    if (withSteal > 0) {
      warnings.add(
          "The hypervisor took over 5%% of the CPU time in %s of %s, listed under Method; use a machine with dedicated cores."
              .formatted(Counts.format(withSteal), all));
    }
    long unsteady = results.cells().stream().filter(result -> result.unsteadyRounds() > 0).count();
    if (unsteady > 0) {
      warnings.add(
          "The speed was still changing after the warm-up of %s, in one round or more. The caveats of each study name them."
              .formatted(Counts.of(unsteady, "measurement")));
    }
    return warnings;
  }

  /** The steal time of all their rounds, in words. */
  static String steal(List<CellResult> cells) {
    DoubleSummaryStatistics shares =
        cells.stream()
            .flatMap(result -> result.rounds(Metric.STEAL).byRound().values().stream())
            .mapToDouble(Double::doubleValue)
            .summaryStatistics();
    return shares.getCount() == 0
        ? "not measured"
        : "%s%% on average, %s%% in the worst round"
            .formatted(Formats.percent(shares.getAverage()), Formats.percent(shares.getMax()));
  }
}

package dev.kvbench.report.pages;

import com.google.common.collect.ImmutableList;
import dev.kvbench.answer.RepeatCommand;
import dev.kvbench.report.view.Block;
import dev.kvbench.report.view.Page;
import dev.kvbench.report.view.Table;
import dev.kvbench.report.words.Bridges;
import dev.kvbench.report.words.Terms;
import dev.kvbench.report.words.TimingNotes;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.Results;
import dev.kvbench.result.Sample;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Slice;
import dev.kvbench.text.Counts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** How a run was measured: its failures, its machine, its noise, its files and its rules. */
public record MethodPage(Results results) {
  public static final String ID = "method";

  private static final ImmutableList<String> RULES =
      ImmutableList.of(
          "Every store gets the same bytes. One seeded generator makes the keys and incompressible values, and compression is off unless a study says otherwise. Random lookups use another order than the load.",
          "Every figure is verified. A timed read must yield the generator's count and checksum, and every byte is compared outside the timing. A mismatch fails the measurement.",
          "Every read touches its value: both ends, and a word in each 4 KB between. readFull, readCrc and readXxh64 read every byte. Reads see a store that finished its deferred work and was reopened, so none is answered from a write buffer.",
          "Work that a store puts off is counted. This deferred work is part of a write's time, and of the throughput of traffic that writes. Size is the blocks allocated after it.",
          "A percentile is that of all rounds' calls together, and any other figure is the geometric mean over rounds. Two rivals are compared by their ratio, paired by round. The intervals of a chart's ratios to its leader hold together 19 times in 20. Those of all pairs, side by side and in ratios.csv, are wider. No correction is made across charts.",
          "Traffic takes a fresh view of the store for each operation, and times each one into a histogram. Every answer is checked as it comes.",
          "The true cost is that of the whole JVM, with its compaction and garbage collection threads. Resident memory and open files include the JVM's own. A dash is a figure that does not apply, or that the platform cannot give.",
          "Power cuts are simulated, in the study power-cut, on a file system that records what is synced. No time is taken there.");

  public Page page() {
    List<Block> blocks = new ArrayList<>();
    faults()
        .ifPresent(table -> blocks.add(new Block.Summary(new Block.Heading("Failures"), table)));
    Machines machines = new Machines(results);
    blocks.addAll(List.of(new Block.Heading("Machine"), machines.table()));
    machines
        .parts()
        .ifPresent(table -> blocks.add(new Block.Folded("The parts that were merged", table)));
    Noise noise = new Noise(results);
    noise
        .table()
        .ifPresent(
            table ->
                blocks.addAll(
                    List.of(
                        new Block.Heading("Noise"),
                        new Block.Note(noise.legend()),
                        new Block.Folded("The rounds", table))));
    blocks.addAll(profiles());
    blocks.addAll(
        List.of(
            new Block.Heading("Libraries"),
            new StoreTables(results).libraries(),
            new Block.Heading("Rules"),
            new Block.Summary(new Block.Note(legend()))));
    RULES.forEach(rule -> blocks.add(new Block.Note(rule)));
    blocks.addAll(List.of(new Block.Heading("Terms"), Table.of(Terms.all(), "Term", "Meaning")));
    blocks.addAll(
        List.of(
            new Block.Heading("Files"),
            new Block.Downloads(),
            new Block.Note(
                "Every sample is in results.json, in the run's folder. This page carries it too, unless it has over 4 MB."),
            Downloads.columns()));
    blocks.add(
        new Block.Summary(
            new Block.Heading("Repeat this run"), new Block.Code(RepeatCommand.of(results))));
    return new Page("", "How was this measured?", blocks);
  }

  /** How to read the studies' tables. */
  private String legend() {
    String floor = TimingNotes.floorOf(results.run());
    return "Times are per entry unless marked; lower is better, except for throughput. A write's time includes its deferred work."
        + (results.run().rounds() > 1
            ? " A percentage after a figure is its 95% interval over rounds. Before a ratio, ≈ means less than 5% apart, and ? that the rounds cannot tell."
            : "")
        + (results.cells().stream().anyMatch(result -> result.has(Slice.WHOLE, Metric.SAMPLES))
            ? " A percentile with fewer than ten calls above it is not given."
            : "")
        + (floor.isEmpty()
            ? ""
            : " Bulk times include the harness's own cost. For each entry of 32 + 100 B, on a store that does nothing, it was: "
                + floor
                + ".")
        + new Bridges(results).legend();
  }

  /** The cells that failed or timed out, and the rounds that did before a retry. */
  private Optional<Table> faults() {
    record Fault(CellResult result, Outcome.Unmeasured why, String when) {}
    List<Fault> faults = new ArrayList<>();
    for (CellResult result : results.cells()) {
      if (result.failed()) {
        long good = result.samples().size() - 1L;
        String when = good == 0 ? "" : " after " + Counts.of(good, "good round");
        faults.add(new Fault(result, result.problem().orElseThrow(), when));
      }
      for (Sample earlier : result.retried()) {
        if (earlier.outcome() instanceof Outcome.Unmeasured why) {
          faults.add(new Fault(result, why, " in round " + earlier.round() + ", then retried"));
        }
      }
    }
    return Table.of(faults, fault -> fault.result.store())
        .text("Store", fault -> results.labelOf(fault.result))
        .text("Operation", fault -> fault.result.cell().operation().toString())
        .text("Data", fault -> fault.result.cell().conditionsText())
        .text("Status", fault -> fault.why.status() + fault.when)
        .text("Cause", fault -> fault.why.explanation())
        .buildIfAny();
  }

  private List<Block> profiles() {
    List<CellResult> profiled =
        results.cells().stream().filter(result -> !result.profile().isEmpty()).toList();
    return profiled.isEmpty()
        ? List.of()
        : List.of(
            new Block.Heading("Profiles"),
            new Block.Note(
                "Flame graphs of where each measurement's JVM spent its CPU time, from one more round that counts in no figure. They are separate files, in the folder profiles beside this one."),
            Table.of(profiled, CellResult::store)
                .text("Store", results::labelOf)
                .column(
                    Table.text("Flame graph"),
                    one -> Table.Field.link(one.cell().operation().toString(), "", one.profile()))
                .text("Data", one -> one.cell().study() + ": " + one.cell().conditionsText())
                .build());
  }
}

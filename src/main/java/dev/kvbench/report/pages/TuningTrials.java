package dev.kvbench.report.pages;

import dev.kvbench.question.tune.TuneAnalysis;
import dev.kvbench.report.view.Axis;
import dev.kvbench.report.view.Block;
import dev.kvbench.report.view.Finding;
import dev.kvbench.report.view.ScatterChart;
import dev.kvbench.report.view.Table;
import dev.kvbench.report.words.Formats;
import dev.kvbench.spec.Goal;
import dev.kvbench.spec.Tuning;
import dev.kvbench.stats.Difference;
import dev.kvbench.text.Counts;
import dev.kvbench.text.OptionsText;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What the search of {@code tune} saw: which options mattered, and speed against disk. */
record TuningTrials(Tuning tuning) {

  List<Block> blocks() {
    List<Block> blocks = new ArrayList<>();
    blocks.add(
        new Block.Summary(
            new Block.Heading("Which options mattered"),
            new Block.Note(
                "Each change alone, against the defaults; below 0% is better. These figures rest on few samples, and are not confirmed."),
            tableOf(
                tuning.trials().stream().filter(trial -> trial.options().size() == 1).toList())));
    List<Tuning.Trial> drawn =
        tuning.trials().stream().filter(trial -> trial.disk() > 0 && trial.time() > 0).toList();
    if (!drawn.isEmpty() && tuning.goal() != Goal.MEMORY) {
      blocks.add(new Block.Findings(chartOf(drawn)));
    }
    List<Tuning.Trial> combined =
        tuning.trials().stream().filter(trial -> trial.options().size() > 1).toList();
    if (!combined.isEmpty()) {
      blocks.add(
          new Block.Folded(
              "The " + Counts.of(combined.size(), "combination") + " that were tried",
              tableOf(combined)));
    }
    tuning.trials().stream()
        .filter(trial -> !trial.failure().isEmpty())
        .map(trial -> OptionsText.of(trial.options()) + " failed: " + trial.failure() + ".")
        .forEach(failure -> blocks.add(new Block.Summary(new Block.Note(failure))));
    return blocks;
  }

  private Table tableOf(List<Tuning.Trial> trials) {
    boolean memory = tuning.goal() == Goal.MEMORY;
    return Table.of(trials)
        .text("Setting", trial -> OptionsText.of(trial.options()))
        .number(tuning.goal().atARate() ? "p99" : "Time", trial -> change(trial.time()))
        .number(memory ? "Memory" : "Disk", trial -> change(memory ? trial.cost() : trial.disk()))
        .number("Samples", trial -> String.valueOf(trial.samples()))
        .text("For " + tuning.goal(), this::verdictOn)
        .build();
  }

  private String verdictOn(Tuning.Trial trial) {
    if (!trial.failure().isEmpty()) {
      return "failed";
    }
    return TuneAnalysis.hintOn(trial, tuning)
        .map(
            hint ->
                hint == Difference.BETTER
                    ? "helps"
                    : hint == Difference.WORSE ? "hurts" : "no clear effect")
        .orElse("too few samples to tell");
  }

  private Finding chartOf(List<Tuning.Trial> trials) {
    return new Finding(
        "speed against disk",
        "each setting that was tried, over the defaults. Lower left is better.",
        new ScatterChart(
            timeName(),
            Axis.CHANGE,
            "size on disk",
            Axis.CHANGE,
            Stream.concat(
                    Stream.of(
                        new ScatterChart.Dot("defaults", "", false, 1, 1, List.of("The defaults"))),
                    trials.stream().map(this::dotOf))
                .toList()));
  }

  private ScatterChart.Dot dotOf(Tuning.Trial trial) {
    boolean leads = trial.options().equals(tuning.winner());
    return new ScatterChart.Dot(
        leads ? "leader" : "",
        "",
        !leads,
        trial.disk(),
        trial.time(),
        List.of(
            OptionsText.of(trial.options()),
            timeName() + " " + change(trial.time()),
            "disk " + change(trial.disk())));
  }

  private String timeName() {
    return tuning.goal().atARate() ? "p99" : "time";
  }

  private static String change(double ratio) {
    return ratio == 0 ? Formats.ABSENT : Formats.change(ratio);
  }
}

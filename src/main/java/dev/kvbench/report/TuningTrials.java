package dev.kvbench.report;

import dev.kvbench.result.Tuning;
import dev.kvbench.spec.Goal;
import dev.kvbench.text.Counts;
import dev.kvbench.text.OptionsText;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** What the search of {@code tune} saw: which options mattered, and speed against disk. */
record TuningTrials(Tuning tuning) {

  /** A change counts if it is over 5%, and this many standard errors from none. */
  private static final double ERRORS = 3;

  private static final double LEAST = Math.log(1.05);

  List<Page.Piece> pieces() {
    List<Page.Piece> pieces = new ArrayList<>();
    pieces.add(new Page.Heading("Which options mattered"));
    pieces.add(
        new Page.Note(
            "Each change alone, against the defaults; below 0% is better. These figures rest on few samples, and are not confirmed."));
    pieces.add(
        new Page.Grid(
            tableOf(
                tuning.trials().stream().filter(trial -> trial.options().size() == 1).toList())));
    List<Tuning.Trial> drawn =
        tuning.trials().stream().filter(trial -> trial.disk() > 0 && trial.time() > 0).toList();
    if (!drawn.isEmpty()) {
      pieces.add(new Page.Drawings(List.of(chartOf(drawn))));
    }
    List<Tuning.Trial> combined =
        tuning.trials().stream().filter(trial -> trial.options().size() > 1).toList();
    if (!combined.isEmpty()) {
      pieces.add(
          new Page.Folded(
              "The " + Counts.of(combined.size(), "combination") + " that were tried",
              List.of(new Page.Grid(tableOf(combined)))));
    }
    tuning.trials().stream()
        .filter(trial -> !trial.failure().isEmpty())
        .forEach(
            trial ->
                pieces.add(
                    new Page.Note(
                        OptionsText.of(trial.options()) + " failed: " + trial.failure() + ".")));
    return pieces;
  }

  private Table tableOf(List<Tuning.Trial> trials) {
    return new Table(
        List.of(
            Table.text("Setting"),
            Table.number(tuning.goal() == Goal.P99 ? "p99" : "Time"),
            Table.number("Disk"),
            Table.number("Samples"),
            Table.text("For " + tuning.goal())),
        trials.stream()
            .map(
                trial ->
                    List.of(
                        OptionsText.of(trial.options()),
                        change(trial.time()),
                        change(trial.disk()),
                        String.valueOf(trial.samples()),
                        verdictOn(trial)))
            .toList());
  }

  private String verdictOn(Tuning.Trial trial) {
    if (!trial.failure().isEmpty()) {
      return "failed";
    }
    double effect = Math.log(trial.cost());
    if (tuning.noise() == 0 && tuning.goal() != Goal.DISK) {
      return "too few samples to tell";
    }
    double error = tuning.noise() * Math.sqrt(2.0 / trial.samples());
    return Math.abs(effect) < Math.max(LEAST, ERRORS * error)
        ? "no clear effect"
        : effect < 0 ? "helps" : "hurts";
  }

  private ScatterChart chartOf(List<Tuning.Trial> trials) {
    Predicate<Tuning.Trial> leads = trial -> trial.options().equals(tuning.winner());
    return new ScatterChart(
        "Speed against disk",
        "Each setting that was tried, over the defaults. Lower left is better.",
        timeName(),
        List.of(
            new ScatterChart.Row(
                "others",
                0,
                true,
                trials.stream().filter(leads.negate()).map(this::dotOf).toList()),
            new ScatterChart.Row(
                "defaults", 0, false, List.of(new ScatterChart.Dot(1, 1, List.of("The defaults")))),
            new ScatterChart.Row(
                "leader", 1, false, trials.stream().filter(leads).map(this::dotOf).toList())));
  }

  private ScatterChart.Dot dotOf(Tuning.Trial trial) {
    return new ScatterChart.Dot(
        trial.disk(),
        trial.time(),
        List.of(
            OptionsText.of(trial.options()),
            timeName() + " " + change(trial.time()),
            "disk " + change(trial.disk())));
  }

  private String timeName() {
    return tuning.goal() == Goal.P99 ? "p99" : "time";
  }

  private static String change(double ratio) {
    return ratio == 0 ? Formats.ABSENT : Formats.change(ratio);
  }
}

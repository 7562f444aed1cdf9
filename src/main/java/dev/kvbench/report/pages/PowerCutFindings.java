package dev.kvbench.report.pages;

import dev.kvbench.model.Durability;
import dev.kvbench.question.recovery.Kills;
import dev.kvbench.question.recovery.PowerCuts;
import dev.kvbench.question.recovery.RecoveryAnswer;
import dev.kvbench.report.view.Block;
import dev.kvbench.report.view.Claim;
import dev.kvbench.report.view.Table;
import dev.kvbench.report.view.TableBuilder;
import dev.kvbench.report.words.Formats;
import dev.kvbench.report.words.PowerCutWords;
import dev.kvbench.report.words.RecoveryWords;
import dev.kvbench.report.words.Words;
import dev.kvbench.result.Outcome;
import dev.kvbench.spec.Metric;
import dev.kvbench.stats.Groups;
import dev.kvbench.text.Counts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** What power cuts showed: an answer for each level, a row for each store, and the counts. */
record PowerCutFindings(RecoveryAnswer recovery) {
  private static final String CAUTION = "Simulated cuts can show a fault, but cannot rule one out.";

  /** The image's folder, and what was found on reopening it. */
  private record Kept(PowerCuts cuts, String folder, String found) {}

  Conclusion conclusion() {
    Table counts = counts();
    List<Claim> answers = new ArrayList<>();
    // Durability off promises nothing, so it is left to the table if there is another level.
    for (Durability level :
        levels().stream().filter(own -> own != Durability.NONE || levels().size() == 1).toList()) {
      answers.add(
          new Claim(
              new PowerCutWords(recovery).answerFor(level),
              answers.isEmpty() ? CAUTION : "",
              List.of(counts)));
    }
    List<String> times = timesNote();
    List<Block> blocks =
        new ArrayList<>(
            List.of(
                new Block.Summary(byStore(true).titled(String.join("", times))),
                new Block.Terminal(byStore(false), times)));
    blocks.add(new Block.Summary(new Block.Heading("The images of power cuts"), counts));
    String posix = new PowerCutWords(recovery).onPosix();
    if (!posix.isEmpty()) {
      blocks.add(new Block.Summary(new Block.Claims(List.of(new Claim(posix, counts)))));
    }
    kept()
        .ifPresent(
            table ->
                blocks.add(
                    new Block.Folded(
                        "Failed images that were kept",
                        new Block.Note(
                            "These folders are in the run's folder. Each has the store's files as the cut left them, and a README.txt with the command that repeats it."),
                        table)));
    return new Conclusion(answers, blocks);
  }

  Table counts() {
    TableBuilder<PowerCuts> table =
        Table.of(recovery.cuts(), PowerCuts::store)
            .text("Store", this::labelOf)
            .text("Durability", cuts -> cuts.level().inWords())
            .number(
                "Images",
                cuts ->
                    cuts.result()
                        .problem()
                        .map(Outcome::status)
                        .orElse(Counts.format(cuts.total(Metric.IMAGES))));
    List<String> titles =
        List.of("Intact", "Lost latest", "Lost between", "Wrong bytes", "Not opened");
    for (Metric kind : Metric.OF_AN_IMAGE) {
      table.column(
          Table.number(titles.get(Metric.OF_AN_IMAGE.indexOf(kind))),
          cuts ->
              !cuts.ok()
                  ? Table.Field.of(Formats.ABSENT)
                  : Table.Field.badIf(
                      cuts.total(kind) > 0 && PowerCuts.isFailure(kind, cuts.level()),
                      Counts.format(cuts.total(kind))));
    }
    table.number(
        "Only under POSIX",
        cuts ->
            cuts.total(Metric.POSIX_IMAGES) == 0
                ? Formats.ABSENT
                : Counts.format(cuts.total(Metric.POSIX_FAILURES))
                    + " of "
                    + Counts.format(cuts.total(Metric.POSIX_IMAGES)));
    if (recovery.results().isBenchmark()) {
      table.number(
          "Commit time",
          cuts ->
              cuts.ok()
                  ? Formats.timeWithMargin(cuts.result().rounds(Metric.COMMIT_TIME).estimate())
                  : Formats.ABSENT);
    }
    return table.build();
  }

  /** Each level's worst result, and its commit time. A terminal has no room for the kills. */
  private Table byStore(boolean withKills) {
    TableBuilder<List<PowerCuts>> table =
        Table.of(Groups.of(recovery.cuts(), this::labelOf), own -> own.get(0).store())
            .text("Store", own -> labelOf(own.get(0)));
    for (Durability level : levels()) {
      String name = Words.capital(level.inWords());
      boolean killed =
          withKills && recovery.cells().stream().anyMatch(kills -> kills.level() == level);
      if (killed) {
        table.column(Table.text(name + ": kill"), own -> afterKills(own.get(0).store(), level));
      }
      table.column(Table.text(killed ? name + ": power cut" : name), own -> afterCuts(own, level));
    }
    return table.build();
  }

  /** A smoketest's times are noise, and are not shown. */
  private List<String> timesNote() {
    List<String> batches =
        recovery.cuts().stream()
            .flatMap(cuts -> cuts.result().cell().crash().stream())
            .map(writer -> Counts.of(writer.batchSize(), "write"))
            .distinct()
            .toList();
    return recovery.results().isBenchmark()
        ? List.of(
            "Each time is that of "
                + String.join(" or ", batches)
                + " and a commit, on the real disk.")
        : List.of();
  }

  private Table.Field afterCuts(List<PowerCuts> own, Durability level) {
    return own.stream()
        .filter(cuts -> cuts.level() == level)
        .max(Comparator.comparingLong(PowerCuts::failures).thenComparing(cuts -> !cuts.ok()))
        .map(
            cuts ->
                !cuts.ok()
                    ? Table.Field.of(
                        cuts.result().problem().map(Outcome::status).orElse(Formats.ABSENT))
                    : Table.Field.badIf(
                        cuts.failed(),
                        new PowerCutWords(recovery).stateOf(cuts)
                            + (recovery.results().isBenchmark()
                                ? ", " + Formats.time(cuts.result().mean(Metric.COMMIT_TIME))
                                : "")))
        .orElse(Table.Field.of(Formats.ABSENT));
  }

  private Table.Field afterKills(String store, Durability level) {
    List<Kills> own =
        recovery.cells().stream()
            .filter(kills -> kills.store().equals(store) && kills.level() == level)
            .toList();
    if (own.stream().anyMatch(kills -> kills.unopened() + kills.total(Metric.WRONG) > 0)) {
      return Table.Field.badIf(true, "corrupt");
    }
    if (own.stream().anyMatch(Kills::harmed)) {
      return Table.Field.badIf(level != Durability.NONE, "lost writes");
    }
    if (own.stream()
        .anyMatch(kills -> kills.total(Metric.TORN) > 0 && recovery.promisesBatches(kills))) {
      return Table.Field.badIf(true, "torn batch");
    }
    return Table.Field.of(
        own.isEmpty()
            ? Formats.ABSENT
            : own.stream()
                .flatMap(kills -> kills.result().problem().stream())
                .map(Outcome::status)
                .findFirst()
                .orElse("intact"));
  }

  private Optional<Table> kept() {
    List<Kept> all = new ArrayList<>();
    for (PowerCuts cuts : recovery.cuts()) {
      cuts.result().measured().stream()
          .flatMap(round -> round.remark().lines())
          .map(line -> line.split(": ", 2))
          .forEach(parts -> all.add(new Kept(cuts, parts[0], parts[parts.length - 1])));
    }
    return Table.of(Groups.firsts(all, Kept::folder), kept -> kept.cuts().store())
        .text("Store", kept -> labelOf(kept.cuts()))
        .text("Durability", kept -> kept.cuts().level().inWords())
        .text("On reopening", Kept::found)
        .text("Folder", Kept::folder)
        .buildIfAny();
  }

  /** Those with figures, the strongest first. */
  private List<Durability> levels() {
    return recovery.cuts().stream()
        .filter(PowerCuts::ok)
        .map(PowerCuts::level)
        .distinct()
        .sorted(Comparator.reverseOrder())
        .toList();
  }

  private String labelOf(PowerCuts cuts) {
    return new RecoveryWords(recovery).labelOf(cuts);
  }
}

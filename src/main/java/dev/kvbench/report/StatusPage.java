package dev.kvbench.report;

import dev.kvbench.report.view.Block;
import dev.kvbench.report.view.Claim;
import dev.kvbench.report.view.Finding;
import dev.kvbench.report.view.Page;
import dev.kvbench.report.view.Table;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.Results;
import dev.kvbench.stats.Groups;
import dev.kvbench.text.Counts;
import java.util.ArrayList;
import java.util.List;

/** Whether the stores did their work. It leads a run whose figures answer nothing else. */
record StatusPage(Results results) {
  private static final int MOST_NAMED = 3;

  Page page(List<StudyPart> parts) {
    List<List<CellResult>> stores = Groups.of(results.started(), result -> result.cell().store());
    Table table =
        new Table(
            "",
            List.of(
                Table.text("Store"),
                Table.number("Measured"),
                Table.number("Unsupported"),
                Table.number("Failed")),
            stores.stream().map(this::row).toList());
    List<Block> blocks = new ArrayList<>();
    // Sizes are the one figure that a single short pass gives truly.
    parts.stream()
        .filter(StudyPart::comparesStores)
        .flatMap(
            part ->
                part.scenarios().stream()
                    .filter(scenario -> scenario.has(StudyPart.DISK))
                    .map(
                        scenario -> {
                          StandingsViews sizes =
                              new StandingsViews(scenario.standings(StudyPart.DISK));
                          return new Block.Findings(
                              new Finding(
                                  "size on disk",
                                  part.title() + ".",
                                  sizes.chart(0, List.of()),
                                  new Claim("", sizes.table())));
                        }))
        .findFirst()
        .ifPresent(blocks::add);
    blocks.add(new Block.Summary(table.titled("The cells of each store")));
    return new Page(
        "",
        "Do the stores work on this machine?",
        List.of(new Claim(answer(stores), table)),
        StudyPart.unsupported(results.started()),
        blocks);
  }

  private String answer(List<List<CellResult>> stores) {
    List<String> failed =
        stores.stream().filter(own -> failures(own) > 0).map(this::labelOf).toList();
    long working =
        stores.stream()
            .filter(own -> failures(own) == 0 && own.stream().anyMatch(CellResult::ok))
            .count();
    if (failed.isEmpty() && working == 0) {
      return "Nothing was measured."
          + (stores.isEmpty() ? "" : " No store supports this work here.");
    }
    return "%s of %s worked, with every answer verified."
            .formatted(working, Counts.of(stores.size(), "store"))
        + (failed.isEmpty()
            ? ""
            : " Cells of " + Words.brief(failed, MOST_NAMED, "and") + " failed.");
  }

  private Table.Row row(List<CellResult> own) {
    long measured = own.stream().filter(CellResult::ok).count();
    long failed = failures(own);
    return new Table.Row(
        own.get(0).cell().store(),
        List.of(
            Table.Field.of(labelOf(own)),
            Table.Field.of(Counts.format(measured)),
            Table.Field.of(Counts.format(own.size() - measured - failed)),
            Table.Field.of(Counts.format(failed), failed > 0 ? Table.Tone.BAD : Table.Tone.PLAIN)));
  }

  private static long failures(List<CellResult> own) {
    return own.stream()
        .filter(result -> result.problem().filter(Outcome.Unmeasured::fault).isPresent())
        .count();
  }

  private String labelOf(List<CellResult> own) {
    return results.store(own.get(0).cell().store()).label();
  }
}

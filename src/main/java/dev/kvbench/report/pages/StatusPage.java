package dev.kvbench.report.pages;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.kvbench.question.recovery.Kills;
import dev.kvbench.question.recovery.RecoveryAnswer;
import dev.kvbench.question.smoketest.SmoketestAnalysis;
import dev.kvbench.report.view.Block;
import dev.kvbench.report.view.Claim;
import dev.kvbench.report.view.Finding;
import dev.kvbench.report.view.Page;
import dev.kvbench.report.view.Table;
import dev.kvbench.report.view.TableBuilder;
import dev.kvbench.report.words.Words;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.Results;
import dev.kvbench.spec.Question;
import dev.kvbench.stats.Groups;
import dev.kvbench.text.Counts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Whether the stores did their work. It leads a run whose figures answer nothing else. */
public record StatusPage(Results results) {
  private static final int MOST_NAMED = 3;

  public Page page(List<StudyPart> parts) {
    List<List<CellResult>> stores = Groups.of(results.started(), CellResult::store);
    SmoketestAnalysis.SmoketestAnswer found =
        new SmoketestAnalysis().answer(new Question.Smoketest(), results);
    Table table =
        Table.of(stores, own -> own.get(0).store())
            .text("Store", this::labelOf)
            .number("Measured", own -> Counts.format(count(own, CellResult::ok)))
            .number("Unsupported", own -> Counts.format(count(own, CellResult::unsupported)))
            .column(
                Table.number("Failed"),
                own -> Table.Field.badIf(failures(own) > 0, Counts.format(failures(own))))
            .build();
    List<Table> tables =
        Stream.concat(
                Stream.of(table),
                crashes(found.recovery()).flatMap(claim -> claim.evidence().stream()))
            .toList();
    List<Block> blocks = new ArrayList<>();
    resultsOf(stores.stream().filter(own -> failures(own) > 0), found)
        .buildIfAny()
        .ifPresent(blocks::add);
    // Sizes are the one figure that a single short pass gives truly.
    parts.stream()
        .filter(StudyPart::comparesStores)
        .flatMap(StatusPage::sizes)
        .findFirst()
        .ifPresent(blocks::add);
    blocks.add(new Block.Summary(table.titled("The measurements of each store")));
    blocks.add(
        new Block.Terminal(
            resultsOf(
                    stores.stream().sorted(Comparator.comparing(own -> failures(own) == 0)), found)
                .build()));
    return new Page(
        "",
        "Do the stores work on this machine?",
        List.of(new Claim(answer(stores, found), "", tables)),
        StudyPart.unsupported(results.started()),
        blocks);
  }

  private String answer(List<List<CellResult>> stores, SmoketestAnalysis.SmoketestAnswer found) {
    RecoveryAnswer recovery = found.recovery();
    List<String> failed = Lists.transform(found.failed(), id -> results.store(id).label());
    int working = found.working().size();
    if (failed.isEmpty() && results.started().stream().noneMatch(CellResult::ok)) {
      return "Nothing was measured."
          + (stores.isEmpty() ? "" : " No store supports this work here.");
    }
    String worked =
        working == 0
            ? "No store did all of its work."
            : "%s of %s worked, with every answer verified."
                .formatted(working, Counts.of(stores.size(), "store"));
    return worked
        + (failed.isEmpty() ? "" : " " + Words.brief(failed, MOST_NAMED, "and") + " failed.")
        + crashes(recovery).map(claim -> " " + claim.text()).collect(joining());
  }

  /** The first answer on kills, and the first on power cuts. */
  private static Stream<Claim> crashes(RecoveryAnswer recovery) {
    return Stream.of(
            recovery.tested() ? new RecoveryFindings(recovery).conclusion() : Conclusion.NONE,
            recovery.testedPowerCuts()
                ? new PowerCutFindings(recovery).conclusion()
                : Conclusion.NONE)
        .flatMap(found -> found.answers().stream().limit(1));
  }

  private TableBuilder<List<CellResult>> resultsOf(
      Stream<List<CellResult>> stores, SmoketestAnalysis.SmoketestAnswer found) {
    return Table.of(stores.toList())
        .text("Store", this::labelOf)
        .text("Result", own -> resultOf(own, found));
  }

  /** The first cause stands for all. */
  private String resultOf(List<CellResult> own, SmoketestAnalysis.SmoketestAnswer found) {
    Optional<Outcome.Unmeasured> problem =
        own.stream()
            .sorted(
                Comparator.<CellResult, Boolean>comparing(result -> !result.failed())
                    .thenComparing(result -> Kills.lacksTheLevel(results, result)))
            .flatMap(result -> result.problem().stream())
            .findFirst();
    if (failures(own) > 0) {
      return "FAILED in %s of %s: %s"
          .formatted(failures(own), own.size(), problem.orElseThrow().explanation());
    }
    return own.stream().noneMatch(CellResult::ok)
        ? problem.map(Outcome.Unmeasured::reason).orElse("not run")
        : found.working().contains(own.get(0).store())
            ? "worked"
            : found.recovery().lostSyncedCommits(own.get(0).store())
                ? "lost synced commits in a power cut"
                : "lost writes when killed";
  }

  private static Stream<Block> sizes(StudyPart part) {
    return part.scenarios().stream()
        .filter(scenario -> scenario.has(StudyPart.DISK))
        .map(scenario -> new StandingsViews(scenario.standings(StudyPart.DISK)))
        .map(
            sizes ->
                new Finding(
                    "size on disk",
                    part.title() + ".",
                    sizes.chart(false, List.of()),
                    new Claim("", sizes.table())))
        .map(Block.Findings::new);
  }

  private static long failures(List<CellResult> own) {
    return count(own, CellResult::failed);
  }

  private static long count(List<CellResult> own, Predicate<CellResult> test) {
    return own.stream().filter(test).count();
  }

  private String labelOf(List<CellResult> own) {
    return results.labelOf(own.get(0));
  }
}

package dev.kvbench.report;

import com.google.common.base.Splitter;
import com.google.common.math.IntMath;
import dev.kvbench.answer.NextRun;
import dev.kvbench.model.Requirement;
import dev.kvbench.report.pages.RunHeader;
import dev.kvbench.report.render.TerminalReport;
import dev.kvbench.report.view.Block;
import dev.kvbench.report.view.Claim;
import dev.kvbench.report.view.Page;
import dev.kvbench.report.view.Report;
import dev.kvbench.report.words.Words;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.result.Warning;
import dev.kvbench.spec.Question;
import dev.kvbench.stats.Groups;
import dev.kvbench.text.Counts;
import dev.kvbench.text.Durations;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The end of a run in a terminal: one table, the answer, and what to run next, on one screen. */
public record RunSummary(Results results, Report report) {
  /** Prose is left to the terminal to wrap, and is counted at this width. */
  public static final int WIDTH = 100;

  private static final int MOST_LINES = 30;
  private static final int MOST_OF_A_SMOKETEST = 25;

  /** An empty line above it, and the report's path below. */
  private static final int LINES_AROUND = 2;

  /** Further answers go before the rows of the table beyond these. */
  private static final int WANTED_ROWS = 10;

  private static final int FEWEST_ROWS = 3;
  private static final int MOST_FAILURES = 3;

  /** The run is saved in {@code folder}. */
  public String text(Path folder) {
    Page page = report.overview().pages().get(0);
    Optional<Block.Terminal> brief = page.terminal();
    List<String> table =
        brief
            .map(Block.Terminal::table)
            .or(
                () ->
                    page.answers().stream()
                        .flatMap(answer -> answer.evidence().stream())
                        .findFirst())
            .filter(found -> !found.rows().isEmpty())
            .map(TerminalReport::table)
            .stream()
            .flatMap(String::lines)
            .toList();
    List<String> heading =
        results.isBenchmark() ? List.of((page.question() + " " + page.part()).strip()) : List.of();
    List<String> notes =
        Stream.concat(brief.stream().flatMap(one -> one.closing().stream()), notes()).toList();
    List<String> next = next(folder);
    List<String> answers = answers();

    // One line stands between the table and the answers, and one may say what was left out.
    int room =
        (results.isBenchmark() ? MOST_LINES : MOST_OF_A_SMOKETEST)
            - LINES_AROUND
            - 2
            - linesOf(heading)
            - linesOf(notes)
            - next.size();
    int wanted =
        linesOf(
            table.stream().limit(results.isBenchmark() ? 1 + WANTED_ROWS : table.size()).toList());
    List<String> said = fitting(answers, room - wanted, 1);
    List<String> rows = fitting(table, room - linesOf(said), 1 + FEWEST_ROWS);
    List<String> omitted = new ArrayList<>();
    if (rows.size() < table.size()) {
      omitted.add(Counts.of(table.size() - rows.size(), "more row"));
    }
    if (said.size() < answers.size()) {
      omitted.add(Counts.of(answers.size() - said.size(), "more answer"));
    }
    List<String> rest =
        omitted.isEmpty() ? List.of() : List.of("The report has " + Words.list(omitted) + ".");
    return TerminalReport.ascii(
        String.join(
            "\n",
            Stream.of(heading, rows, List.of(""), said, rest, notes, next)
                .flatMap(List::stream)
                .toList()));
  }

  /** The lines that these take in a terminal. */
  public static int linesOf(List<String> paragraphs) {
    return paragraphs.stream()
        .mapToInt(
            text ->
                Math.max(
                    1, IntMath.divide(TerminalReport.ascii(text).length(), WIDTH, RoundingMode.UP)))
        .sum();
  }

  private static List<String> fitting(List<String> all, int lines, int fewest) {
    int count = Math.min(fewest, all.size());
    while (count < all.size() && linesOf(all.subList(0, count + 1)) <= lines) {
      count++;
    }
    return all.subList(0, count);
  }

  /** A caution that several answers share is given once. */
  private List<String> answers() {
    List<Claim> claims = new ArrayList<>();
    report
        .overview()
        .pages()
        .forEach(
            page ->
                page.answers()
                    .forEach(
                        answer ->
                            claims.add(
                                page.equals(report.overview().pages().get(0))
                                    ? answer
                                    : answer.about(page.part()))));
    report.views().stream()
        .filter(view -> view.id().equals(RunReport.MORE_ANSWERS))
        .flatMap(view -> view.pages().stream())
        .forEach(page -> claims.addAll(page.answers()));
    Set<String> said = new HashSet<>();
    List<String> answers = new ArrayList<>();
    for (Claim claim : claims) {
      String caution =
          Words.sentences(
              Splitter.onPattern("(?<=\\.) ").splitToStream(claim.caution()).filter(said::add));
      answers.add(((answers.isEmpty() ? "Answer: " : "") + claim.text() + " " + caution).strip());
    }
    return answers;
  }

  /** What could change the answer, and was not printed with the plan. */
  private Stream<String> notes() {
    List<CellResult> failed =
        Groups.firsts(
            results.cells().stream().filter(CellResult::failed).toList(), CellResult::store);
    boolean tableHasThem =
        results.run().question() instanceof Question.Smoketest
            || results.cells().stream().noneMatch(CellResult::ok);
    Stream<String> failures =
        tableHasThem
            ? Stream.empty()
            : Stream.concat(
                failed.stream()
                    .limit(MOST_FAILURES)
                    .map(
                        result ->
                            "Failed: %s in %s: %s"
                                .formatted(
                                    results.labelOf(result),
                                    result.cell().operation(),
                                    result.problem().orElseThrow().explanation())),
                Stream.of("The report has the other failures.")
                    .filter(any -> failed.size() > MOST_FAILURES));
    return Stream.of(
            failures,
            new RunHeader(results).shard().stream(),
            Stream.of(
                    "This run was stopped early, so some figures are missing or rest on fewer rounds.")
                .filter(any -> !results.complete()),
            results.run().warnings().stream()
                .filter(warning -> results.lacksAShard() && warning.text().contains("shard"))
                .map(Warning::text)
                .limit(1),
            Stream.of(results.run().excluded())
                .filter(reasons -> !reasons.isEmpty())
                .map(reasons -> "Left out: " + Requirement.inWords(reasons) + "."))
        .flatMap(lines -> lines);
  }

  /** Each counts as one line, since a command is copied and not read. */
  private List<String> next(Path folder) {
    List<String> lines = new ArrayList<>();
    NextRun.of(results, folder)
        .ifPresent(
            next ->
                lines.addAll(
                    List.of(
                        next.time()
                            .map(
                                time ->
                                    "More measuring may decide what is still open. This takes about "
                                        + Durations.clock(time)
                                        + ":")
                            .orElse(
                                results.hasFaults() ? "To retry what failed:" : "To finish it:"),
                        "  " + next.command())));
    if (!results.isBenchmark()
        && results.parts().isEmpty()
        && results.cells().stream().anyMatch(CellResult::ok)) {
      lines.add("A smoketest compares no speeds. For that, run: " + NextRun.benchmarkOf(results));
    }
    return lines;
  }
}

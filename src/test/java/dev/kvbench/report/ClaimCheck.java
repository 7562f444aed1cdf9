package dev.kvbench.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.report.view.Block;
import dev.kvbench.report.view.Claim;
import dev.kvbench.report.view.Ranking;
import dev.kvbench.report.view.Report;
import dev.kvbench.report.view.Table;
import dev.kvbench.stats.Groups;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Holds a sentence against its tables. It reads only their text, as a reader would. */
record ClaimCheck(String text, List<Table> evidence) {
  private static final Pattern FIGURE =
      Pattern.compile(
          "(?<![\\w.,<])[+-]?\\d[\\d,]*(?:\\.\\d+)?(?: (?:ns|µs|ms|[KMG]iB|B)\\b|×|%|[kM]?/s)");

  /** Thresholds, the rate that was asked for, and a store's settings are no results. */
  private static final Pattern GIVEN =
      Pattern.compile(
          "9[58]% interval|(?:least|was|than|of) \\d+% (?:more|behind|worse)|threshold of \\d+%|For .*? entries|even at \\S+/s|flush every \\d+ ms");

  private static final Pattern WINS = Pattern.compile("(?:, |^)([^;]+?) clearly won (\\d+)");
  private static final Pattern RECORD =
      Pattern.compile("each of (\\d+) comparisons?, .* won (\\d+) and lost (\\d+); (\\d+) showed");
  private static final Pattern OVERHEAD =
      Pattern.compile("^Overhead ran from (\\S+%) to (\\S+%)\\.");
  private static final Pattern KILLS =
      Pattern.compile("^When killed with (.+), (\\d+) of (\\d+) stores? kept every");

  /** Returns the number of sentences that it checked. */
  static int checkAll(Report report) {
    List<Claim> claims =
        report.views().stream()
            .flatMap(view -> view.pages().stream())
            .flatMap(
                page ->
                    Stream.concat(
                        page.answers().stream(), page.allBlocks().flatMap(ClaimCheck::claimsIn)))
            .filter(claim -> !claim.text().isEmpty())
            .toList();
    claims.forEach(claim -> new ClaimCheck(claim.text(), claim.evidence()).check());
    return claims.size();
  }

  private static Stream<Claim> claimsIn(Block block) {
    if (block instanceof Block.Findings grid) {
      return grid.findings().stream().flatMap(finding -> finding.claims().stream());
    }
    if (block instanceof Ranking ranking) {
      return ranking.choices().stream().map(Ranking.Choice::claim);
    }
    return block instanceof Block.Claims claims ? claims.claims().stream() : Stream.empty();
  }

  void check() {
    Set<String> inTables =
        evidence.stream()
            .flatMap(table -> table.texts().stream())
            .flatMap(List::stream)
            .flatMap(field -> FIGURE.matcher(field).results())
            .map(MatchResult::group)
            .collect(Collectors.toSet());
    // The low end of an interval that is too wide to print stands in the sentence alone.
    String stated = GIVEN.matcher(text.replaceAll("\\(at least \\S+×\\)", "")).replaceAll("");
    assertThat(FIGURE.matcher(stated).results().map(MatchResult::group))
        .as(text)
        .isSubsetOf(inTables);
    checkCounts();
  }

  private void checkCounts() {
    if (text.matches("Of \\d+ comparisons? by [^,]+, .*(clearly won|clear winner).*")) {
      List<String> winners = column("Winner");
      Map<String, Integer> stated = new HashMap<>();
      WINS.matcher(text.replaceFirst("^Of \\d+ comparisons? by [^,]+, ", ""))
          .results()
          .forEach(win -> stated.put(win.group(1), Integer.valueOf(win.group(2))));
      assertThat(text).startsWith("Of " + winners.size() + " ");
      assertThat(stated)
          .as(text)
          .isEqualTo(
              winners.stream()
                  .filter(name -> !name.equals("no clear winner"))
                  .collect(Collectors.toMap(name -> name, name -> 1, Integer::sum)));
    }
    RECORD
        .matcher(text)
        .results()
        .forEach(
            record -> {
              List<String> results = column("Result");
              assertThat(
                      List.of(record.group(1), record.group(2), record.group(3), record.group(4)))
                  .as(text)
                  .map(Integer::valueOf)
                  .containsExactly(
                      results.size(),
                      Collections.frequency(results, "won"),
                      Collections.frequency(results, "lost"),
                      Collections.frequency(results, "no clear difference"));
            });
    OVERHEAD
        .matcher(text)
        .results()
        .forEach(
            range -> {
              List<String> sorted =
                  evidence.get(0).texts().stream()
                      .map(row -> row.get(2))
                      .filter(field -> field.endsWith("%"))
                      .sorted(
                          Comparator.comparingDouble(
                              field -> Double.parseDouble(field.replaceAll("[%,]", ""))))
                      .toList();
              assertThat(sorted).as(text).startsWith(range.group(1)).endsWith(range.group(2));
            });
    KILLS
        .matcher(text)
        .results()
        .forEach(
            kills -> {
              List<List<Table.Row>> stores =
                  Groups.of(
                      evidence.get(0).rows().stream()
                          .filter(
                              row ->
                                  kills.group(1).contains(row.texts().get(1))
                                      && row.texts().get(2).contains(" of "))
                          .toList(),
                      Table.Row::store);
              long sound =
                  stores.stream()
                      .filter(
                          rows ->
                              rows.stream()
                                  .map(Table.Row::texts)
                                  .allMatch(
                                      row ->
                                          row.get(2).matches("(\\d+) of \\1")
                                              && row.get(3).equals("0")
                                              && row.get(5).equals("0")))
                      .count();
              assertThat(kills.group(2) + " of " + kills.group(3))
                  .as(text)
                  .isEqualTo(sound + " of " + stores.size());
            });
  }

  private List<String> column(String title) {
    Table table = evidence.get(0);
    return table.texts().stream().map(row -> row.get(titles(table).indexOf(title))).toList();
  }

  private static List<String> titles(Table table) {
    return table.columns().stream().map(Table.Column::title).toList();
  }
}

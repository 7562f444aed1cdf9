package dev.kvbench.report.pages;

import com.google.common.collect.Range;
import dev.kvbench.report.view.Block;
import dev.kvbench.report.view.Claim;
import dev.kvbench.report.view.Table;
import dev.kvbench.report.words.Words;
import dev.kvbench.result.Results;
import dev.kvbench.result.VersionSeries;
import dev.kvbench.text.Counts;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Whether the versions of one store can use each other's files. */
record VersionFiles(Results results, VersionSeries series) {

  private static final String METHOD =
      "Each answer is from a copy of a store of 20,000 entries that was closed in good order, with every byte verified. To upgrade is to read the older version's files and overwrite every entry. To roll back is to read that result with the older version. The folder of the run keeps the logs of failed checks.";

  Conclusion conclusion() {
    if (series.files().isEmpty()) {
      return Conclusion.NONE;
    }
    Table table =
        Table.of(series.files())
            .text("Older", check -> labelOf(check.older()))
            .text("Newer", check -> labelOf(check.newer()))
            .text("Upgrade", check -> check.upgrade().kind().toString())
            .text("Roll back", check -> check.rollBack().kind().toString())
            .text("Older reads a new store", check -> check.downgrade().kind().toString())
            .build();
    List<Block> blocks =
        new ArrayList<>(List.of(new Block.Heading("Files between versions"), table));
    series.files().stream()
        .flatMap(this::causesOf)
        .distinct()
        .forEach(cause -> blocks.add(new Block.Note(cause)));
    return new Conclusion(
        new Claim(answer(), table),
        new Block.Summary(blocks),
        new Block.Folded("How this was checked", new Block.Note(METHOD)));
  }

  /** The nearest pairs between which one cannot move the files; empty if there is none. */
  String obstacles() {
    String upgrades =
        nearestWithout(
            VersionSeries.FileCheck::upgrade,
            check -> "from %s to %s".formatted(labelOf(check.older()), labelOf(check.newer())));
    String rollBacks =
        nearestWithout(
            VersionSeries.FileCheck::rollBack,
            check ->
                check.upgrade().kind() == VersionSeries.Kind.NO
                    ? ""
                    : "from %s to %s".formatted(labelOf(check.newer()), labelOf(check.older())));
    return Words.sentences(
        Stream.of(
            upgrades.isEmpty()
                ? ""
                : "To upgrade " + upgrades + ", one must copy the data out and in.",
            rollBacks.isEmpty()
                ? ""
                : "Once the newer version has written, one cannot roll back " + rollBacks + "."));
  }

  private String nearestWithout(
      Function<VersionSeries.FileCheck, VersionSeries.Compatibility> move,
      Function<VersionSeries.FileCheck, String> words) {
    List<VersionSeries.FileCheck> blocked =
        series.files().stream()
            .filter(check -> move.apply(check).kind() == VersionSeries.Kind.NO)
            .toList();
    return Words.brief(
        blocked.stream()
            .filter(
                check ->
                    blocked.stream()
                        .noneMatch(
                            other -> !other.equals(check) && spanOf(check).encloses(spanOf(other))))
            .map(words)
            .filter(text -> !text.isEmpty())
            .toList(),
        Integer.MAX_VALUE,
        "or");
  }

  private Range<Integer> spanOf(VersionSeries.FileCheck check) {
    return Range.encloseAll(
        List.of(series.stores().indexOf(check.older()), series.stores().indexOf(check.newer())));
  }

  private String answer() {
    List<VersionSeries.FileCheck> checks = series.files();
    if (checks.size() == 1) {
      VersionSeries.FileCheck only = checks.get(0);
      String pair = "from %s to %s".formatted(labelOf(only.older()), labelOf(only.newer()));
      return switch (only.upgrade().kind()) {
        case UNKNOWN -> "Files: the upgrade " + pair + " could not be tried.";
        case NO -> "Files: one cannot upgrade " + pair + " without copying the data out and in.";
        case YES ->
            "Files: one can upgrade "
                + pair
                + (only.rollBack().kind() == VersionSeries.Kind.YES
                    ? ", and roll back"
                    : ", but not roll back")
                + " after the newer one has written.";
      };
    }
    long unknown = count(VersionSeries.FileCheck::upgrade, VersionSeries.Kind.UNKNOWN);
    return "Files: of %s of versions of %s, %s can be upgraded, and %s rolled back after the newer one has written%s."
        .formatted(
            Counts.of(checks.size(), "pair"),
            VersionSteps.libraryOf(results, series),
            count(VersionSeries.FileCheck::upgrade, VersionSeries.Kind.YES),
            count(VersionSeries.FileCheck::rollBack, VersionSeries.Kind.YES),
            unknown == 0 ? "" : "; " + unknown + " could not be tried");
  }

  private long count(
      Function<VersionSeries.FileCheck, VersionSeries.Compatibility> question,
      VersionSeries.Kind kind) {
    return series.files().stream().filter(check -> question.apply(check).kind() == kind).count();
  }

  /** The first of a pair's causes explains the others. */
  private Stream<String> causesOf(VersionSeries.FileCheck check) {
    return Stream.of(check.upgrade(), check.rollBack(), check.downgrade())
        .filter(answer -> !answer.cause().isEmpty())
        .limit(1)
        .map(
            answer ->
                answer.kind() == VersionSeries.Kind.UNKNOWN
                    ? "Not tried: " + answer.cause() + "."
                    : "%s and %s: %s."
                        .formatted(labelOf(check.older()), labelOf(check.newer()), answer.cause()))
        // A report is often passed on without its run's folder.
        .map(cause -> cause.replaceAll(" \\(see logs/[^)]*\\)", ""));
  }

  private String labelOf(String id) {
    return results.labelWithVersion(id);
  }
}

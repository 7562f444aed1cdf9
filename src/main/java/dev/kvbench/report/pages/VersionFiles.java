package dev.kvbench.report.pages;

import dev.kvbench.report.view.Block;
import dev.kvbench.report.view.Claim;
import dev.kvbench.report.view.Table;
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
      "Each answer is from a copy of a store of 20,000 entries that was closed in good order, with every byte verified. To upgrade is to read the older version's files and overwrite every entry. To roll back is to read that result with the older version.";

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
                        .formatted(labelOf(check.older()), labelOf(check.newer()), answer.cause()));
  }

  private String labelOf(String id) {
    return results.labelWithVersion(id);
  }
}

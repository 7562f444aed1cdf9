package dev.kvbench.cli;

import dev.kvbench.model.BadInputException;
import dev.kvbench.spec.Mode;
import dev.kvbench.spec.Question;
import dev.kvbench.study.Catalog;
import dev.kvbench.study.Study;
import dev.kvbench.text.Names;
import dev.kvbench.text.Percentages;
import dev.kvbench.text.StartCommand;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that compare the stores of a run with one of them, and judge the result. */
final class GateFlags {

  @Option(
      names = "--baseline",
      paramLabel = "ID",
      description = "Compare the other stores with this one, and write comparison.json.")
  @Nullable String baseline;

  @Option(
      names = "--fail-above",
      paramLabel = "P",
      description = "Exit 1 if a store is worse than the baseline by more than this, such as 5%%.")
  @Nullable String failAbove;

  @Option(
      names = "--strict",
      description = "Exit 1 if a store misses its --slo, and 3 if that or a gate is inconclusive.")
  boolean strict;

  Question toQuestion(Mode mode, Catalog catalog, List<Study> studies) {
    if (failAbove != null && (baseline == null || mode == Mode.SMOKETEST)) {
      throw new BadInputException(
          baseline == null
              ? "--fail-above needs a store to compare with; add --baseline ID"
              : "--fail-above is for a benchmark, and a smoketest's times are noise; use "
                  + StartCommand.with("benchmark"));
    }
    if (baseline == null) {
      return new Question.Rank();
    }
    List<String> ids = OverrideFlags.idsOf(catalog, studies);
    if (Catalog.namesVersion(baseline)
        && ids.stream().noneMatch(catalog.withoutFamily(baseline, ids).strip()::equalsIgnoreCase)) {
      throw new BadInputException(
          "--baseline " + Names.brief(baseline) + " is not measured; add it to --store");
    }
    return new Question.Gate(
        catalog.idOf(baseline, ids),
        failAbove == null ? Question.Gate.USUAL_PERCENT : parsePercent(failAbove),
        failAbove != null);
  }

  static double parsePercent(String typed) {
    // Without its sign, 0.05 could mean 5% or 0.05%.
    return Percentages.parse(
        "--fail-above",
        typed,
        percent -> percent < 1e6 && (percent == 0 || percent >= 1 || typed.contains("%")),
        "a percentage with its sign, such as 5% or 0.5%");
  }
}

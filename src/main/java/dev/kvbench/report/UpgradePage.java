package dev.kvbench.report;

import dev.kvbench.report.view.Block;
import dev.kvbench.report.view.Page;
import dev.kvbench.result.BaselineComparison;
import dev.kvbench.result.Results;
import dev.kvbench.result.Tuning;
import dev.kvbench.result.VersionSeries;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The page that leads a run with a baseline, several versions of a store, or a search for settings.
 */
final class UpgradePage {
  private UpgradePage() {}

  /** Empty for any other run. */
  static Optional<Page> of(Results results, List<StudyPart> measured) {
    List<Conclusion> parts = new ArrayList<>();
    Tuning tuning = results.run().tuning();
    Optional<BaselineComparison> gate = BaselineComparison.of(results);
    gate.ifPresent(
        comparison ->
            parts.add(
                tuning == null
                    ? new BaselineSummary(comparison).conclusion()
                    : new TuningSummary(comparison, tuning).conclusion()));
    for (VersionSeries series : results.run().versions()) {
      parts.add(new VersionSteps(results, series).conclusion());
      parts.add(new VersionFiles(results, series).conclusion());
    }
    Conclusion all = Conclusion.joined(parts);
    List<StudyPart> compared =
        measured.stream().filter(part -> gate.isPresent() || part.comparesVersions()).toList();
    String question =
        tuning != null
            ? "Do other settings beat the defaults?"
            : gate.map(
                    comparison ->
                        "Is anything worse than "
                            + VersionSteps.labelOf(results, comparison.baseline().store())
                            + "?")
                .orElse("What changes between the versions?");
    return all.answers().isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Page(
                    "",
                    question,
                    all.answers(),
                    compared.stream().flatMap(part -> part.notes().stream()).distinct().toList(),
                    all.blocks())
                .with(
                    List.of(
                        new Block.Summary(
                            StudyPart.unsupported(
                                    compared.stream()
                                        .flatMap(part -> part.cells().stream())
                                        .toList())
                                .stream()
                                .<Block>map(Block.Note::new)
                                .toList()))));
  }
}

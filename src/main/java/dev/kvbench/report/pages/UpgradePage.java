package dev.kvbench.report.pages;

import dev.kvbench.question.gate.GateAnalysis;
import dev.kvbench.question.gate.GateAnswer;
import dev.kvbench.question.tune.TuneAnalysis;
import dev.kvbench.report.view.Block;
import dev.kvbench.report.view.Claim;
import dev.kvbench.report.view.Page;
import dev.kvbench.report.view.Table;
import dev.kvbench.report.words.GateSummary;
import dev.kvbench.result.Results;
import dev.kvbench.result.VersionSeries;
import dev.kvbench.spec.Question;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The page that leads a run with a baseline, several versions of a store, or a search for settings.
 */
public final class UpgradePage {
  private UpgradePage() {}

  /** Empty for any other run. */
  public static Optional<Page> of(Results results, List<StudyPart> measured) {
    List<Conclusion> parts = new ArrayList<>();
    Optional<GateAnswer> gate = GateAnalysis.answerIn(results);
    String baseline = results.baseline().map(results::labelWithVersion).orElse("");
    String question = "What changes between the versions?";
    if (results.run().question() instanceof Question.Tune tune) {
      question = "Do other settings beat the defaults?";
      parts.add(new TuningSummary(results, new TuneAnalysis().answer(tune, results)).conclusion());
    } else if (gate.isPresent()) {
      question = "Is anything worse than " + baseline + "?";
      parts.add(conclusionOf(gate.get(), baseline));
    }
    boolean hasBaseline = !parts.isEmpty();
    for (VersionSeries series : results.run().versions()) {
      parts.add(new VersionSteps(results, series).conclusion());
      parts.add(new VersionFiles(results, series).conclusion());
    }
    Conclusion all = Conclusion.joined(parts);
    List<StudyPart> compared =
        measured.stream().filter(part -> hasBaseline || part.comparesVersions()).toList();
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

  private static Conclusion conclusionOf(GateAnswer answer, String baseline) {
    GateViews figures = new GateViews(answer.gate(), true);
    List<Table> tables = figures.tables();
    return new Conclusion(
        new Claim(new GateSummary(answer, baseline).text(), "", tables),
        figures.chart(baseline),
        new Block.Summary(List.<Block>copyOf(tables)));
  }
}

package dev.kvbench.report.pages;

import dev.kvbench.comparison.UnrankedChange;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.question.gate.GateAnalysis;
import dev.kvbench.question.gate.GateAnswer;
import dev.kvbench.question.tune.TuneAnalysis;
import dev.kvbench.report.view.Block;
import dev.kvbench.report.view.Claim;
import dev.kvbench.report.view.Page;
import dev.kvbench.report.view.Table;
import dev.kvbench.report.words.Formats;
import dev.kvbench.report.words.GateSummary;
import dev.kvbench.report.words.PlotNames;
import dev.kvbench.report.words.Words;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.result.VersionSeries;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Question;
import dev.kvbench.spec.Slice;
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
    List<String> cautions = new ArrayList<>();
    for (VersionSeries series : results.run().versions()) {
      parts.add(new VersionSteps(results, series).conclusion());
      VersionFiles files = new VersionFiles(results, series);
      Conclusion checked = files.conclusion();
      boolean leads = parts.stream().allMatch(part -> part.answers().isEmpty());
      if (series.files().size() > 1 || !leads) {
        cautions.add(files.obstacles());
      }
      // Of one pair, the caution has said it all.
      parts.add(
          series.files().size() == 1 && !leads && !files.obstacles().isEmpty()
              ? new Conclusion(List.of(), checked.blocks())
              : checked);
    }
    cautions.add(unranked(results));
    Conclusion all = Conclusion.joined(parts).withCaution(Words.sentences(cautions.stream()));
    List<StudyPart> compared =
        measured.stream().filter(part -> hasBaseline || part.comparesVersions()).toList();
    return all.answers().isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Page(
                    compared.stream().map(StudyPart::title).distinct().count() == 1
                        ? compared.get(0).title()
                        : "",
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
        new Block.Summary(List.<Block>copyOf(tables)),
        new Block.Terminal(figures.worstInBrief()));
  }

  private static String unranked(Results results) {
    List<String> changes =
        UnrankedChange.in(results).stream()
            .map(
                change ->
                    "%s of %s in %s (%s, against %s for %s)"
                        .formatted(
                            PlotNames.of(change.metric()),
                            results.labelWithVersion(change.after().store()),
                            change.after().cell().operation(),
                            valueOf(change.after(), change.metric()),
                            valueOf(change.before(), change.metric()),
                            nameBeside(results, change)))
            .toList();
    return changes.isEmpty()
        ? ""
        : "Not judged, but much changed: " + String.join("; ", changes) + ".";
  }

  private static String valueOf(CellResult result, Metric metric) {
    return Formats.value(metric, result.meanOrZero(Slice.WHOLE, metric));
  }

  /** Another version of the same store needs only its number. */
  private static String nameBeside(Results results, UnrankedChange change) {
    StoreFacts before = results.storeOf(change.before());
    StoreFacts after = results.storeOf(change.after());
    return before.library().equals(after.library())
            && !before.libraryVersion().equals(after.libraryVersion())
        ? before.libraryVersion()
        : results.labelWithVersion(before.id());
  }
}

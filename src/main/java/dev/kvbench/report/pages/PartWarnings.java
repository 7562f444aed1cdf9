package dev.kvbench.report.pages;

import dev.kvbench.report.words.Words;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.result.RunPart;
import dev.kvbench.result.Warning;
import java.util.List;
import java.util.stream.Stream;

/**
 * Places a run's warnings. One that only some parts of a merged run have stands with their charts.
 */
record PartWarnings(Results results) {
  /** Those of the whole run, and then where the others are. */
  List<String> ofTheRun() {
    List<String> studies =
        results.parts().stream()
            .filter(part -> textsOf(part).anyMatch(this::isOfSomeParts))
            .flatMap(part -> part.cells().stream())
            .map(place -> results.cells().get(place).cell().study())
            .distinct()
            .toList();
    return Stream.concat(
            results.run().warnings().stream()
                .map(Warning::text)
                .filter(text -> !isOfSomeParts(text)),
            Stream.of(
                    "Some merged parts had warnings of their own. They are among the caveats of "
                        + Words.list(studies)
                        + ".")
                .filter(any -> !studies.isEmpty()))
        .toList();
  }

  /** Those that only the parts which measured these cells have. */
  Stream<String> on(List<CellResult> cells) {
    return results.parts().isEmpty()
        ? Stream.empty()
        : cells.stream()
            .flatMap(cell -> results.runsOf(cell).stream())
            .distinct()
            .flatMap(place -> textsOf(results.parts().get(place)))
            .filter(this::isOfSomeParts)
            .distinct();
  }

  private boolean isOfSomeParts(String warning) {
    long having =
        results.parts().stream().filter(part -> textsOf(part).anyMatch(warning::equals)).count();
    return having > 0 && having < results.parts().size();
  }

  private static Stream<String> textsOf(RunPart part) {
    return part.run().warnings().stream().map(Warning::text);
  }
}

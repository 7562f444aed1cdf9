package dev.kvbench.compare;

import com.google.common.collect.ImmutableMap;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.result.RowKey;
import dev.kvbench.result.RunFacts;
import dev.kvbench.result.RunPart;
import dev.kvbench.result.StudyFacts;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Slice;
import dev.kvbench.stats.Groups;
import dev.kvbench.text.Counts;
import dev.kvbench.text.Sizes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Takes from each cell of a run the one or two figures that say whether it got worse. */
final class RunSnapshot {
  private RunSnapshot() {}

  static Snapshot of(String name, Results results) {
    List<Figure> figures = new ArrayList<>();
    for (CellResult result : results.started()) {
      Cell cell = result.cell();
      // Holm's correction makes each further figure cost power, so a cell gives only one or two.
      for (Metric metric :
          results.study(cell.study()).sizeOnly()
              ? List.of(Metric.DISK)
              : cell.workload().mainMetrics()) {
        figures.add(
            new Figure(
                List.of(cell.with(cell.workload().untimed()), metric),
                new Figure.Name(
                    cell.study() + ": " + cell.conditionsText(),
                    results.store(cell.store()).label(),
                    cell.operation().toString(),
                    metric.toString()),
                RowKey.of(cell, cell.labelsAndSpread()),
                cell.store(),
                metric.unit().toString(),
                metric.higherIsBetter(),
                result
                    .ranked(Slice.WHOLE, metric)
                    .map(rounds -> List.copyOf(rounds.byRound().values()))
                    .orElse(List.of()),
                Optional.empty(),
                result.problem()));
      }
    }
    return new Snapshot(name, !results.ranks(), results.complete(), traitsOf(results), figures);
  }

  private static Map<String, String> traitsOf(Results results) {
    List<Map<String, String>> all = new ArrayList<>();
    for (RunPart part : results.runs()) {
      RunFacts run = part.run();
      all.add(part.environment().traits());
      all.add(
          ImmutableMap.of(
              "Mode",
              run.mode().toString(),
              "kvbench",
              run.kvbenchVersion(),
              "JMH",
              run.jmhVersion(),
              "Seed",
              String.valueOf(run.seed())));
    }
    for (StoreFacts store : results.stores()) {
      all.add(Map.of(store.library(), store.libraryVersion()));
      results
          .enginesOf(store.id())
          .forEach(engine -> all.add(Map.of("Engine of " + store.label(), engine)));
      all.add(Map.of("Set-up of " + store.label(), String.join(" ", store.settings())));
    }
    for (StudyFacts study : results.studies()) {
      all.add(
          Map.of(
              "Memory cap of " + study.name(),
              study.memoryCap() == 0 ? "none" : Sizes.format(study.memoryCap())));
    }
    for (CellResult result : results.cells()) {
      double seconds = result.cell().workload().timeLimit();
      if (seconds > 0) {
        all.add(Map.of("Seconds of " + result.cell().study(), Counts.plain(seconds)));
      }
    }
    return Groups.joined(all);
  }
}

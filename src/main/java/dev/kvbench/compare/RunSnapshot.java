package dev.kvbench.compare;

import com.google.common.collect.ImmutableMap;
import dev.kvbench.model.Cell;
import dev.kvbench.model.Counts;
import dev.kvbench.model.Groups;
import dev.kvbench.model.Metric;
import dev.kvbench.model.Operation;
import dev.kvbench.model.RunFacts;
import dev.kvbench.model.RunPart;
import dev.kvbench.model.Sizes;
import dev.kvbench.model.Slice;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.model.StudyFacts;
import dev.kvbench.model.Traffic;
import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Takes from each cell of a run the one or two figures that say whether it got worse. */
final class RunSnapshot {
  private RunSnapshot() {}

  static Snapshot of(String name, Results results) {
    List<Figure> figures = new ArrayList<>();
    for (CellResult result : results.started()) {
      Cell cell = result.cell();
      for (Metric metric : metricsOf(cell, results.study(cell.study()))) {
        figures.add(
            new Figure(
                List.of(workOf(cell), metric),
                new Figure.Name(
                    cell.study() + ": " + cell.conditionsText(),
                    results.store(cell.store()).label(),
                    cell.operation().toString(),
                    metric.toString()),
                metric.unit().toString(),
                metric.higherIsBetter(),
                result
                    .ranked(Slice.WHOLE, metric)
                    .map(rounds -> List.copyOf(rounds.byRound().values()))
                    .orElse(List.of()),
                result.problem()));
      }
    }
    return new Snapshot(name, !results.ranks(), results.complete(), traitsOf(results), figures);
  }

  /** Each further figure makes all the others harder to call, by Holm's correction. */
  private static List<Metric> metricsOf(Cell cell, StudyFacts study) {
    Traffic traffic = cell.traffic();
    if (study.sizeOnly()) {
      return List.of(Metric.DISK);
    }
    if (traffic == null) {
      return cell.operation() == Operation.WRITE
          ? List.of(Metric.TIME, Metric.DISK)
          : List.of(Metric.TIME);
    }
    if (cell.recovers()) {
      return List.of(Metric.FIRST_READ);
    }
    if (traffic.mix().scansAll()) {
      return List.of(Metric.TIME);
    }
    // At a set rate, throughput only repeats that rate.
    return traffic.rate() > 0 ? List.of(Metric.P99) : List.of(Metric.THROUGHPUT, Metric.P99);
  }

  /** The cell, but for how long it was measured. */
  private static Cell workOf(Cell cell) {
    Traffic traffic = cell.traffic();
    return traffic == null
        ? cell
        : new Cell(
            cell.study(),
            cell.store(),
            cell.operation(),
            cell.data(),
            cell.threads(),
            cell.options(),
            traffic.lasting(0, 0));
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
      Traffic traffic = result.cell().traffic();
      if (traffic != null && !traffic.finite()) {
        all.add(Map.of("Seconds of " + result.cell().study(), Counts.plain(traffic.seconds())));
      }
    }
    return Groups.joined(all);
  }
}

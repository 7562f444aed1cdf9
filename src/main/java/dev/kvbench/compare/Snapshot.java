package dev.kvbench.compare;

import com.google.common.collect.Streams;
import dev.kvbench.comparison.Figure;
import dev.kvbench.imports.JmhFile;
import dev.kvbench.imports.ResultsCsvFile;
import dev.kvbench.imports.StoreBenchmarks;
import dev.kvbench.result.Fingerprint;
import dev.kvbench.result.Results;
import dev.kvbench.result.ResultsFile;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Slice;
import dev.kvbench.stats.Groups;
import dev.kvbench.text.Names;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The figures of a run or a JMH file, in the form in which they are compared.
 *
 * @param traits the machine, the versions and the settings, by name
 */
public record Snapshot(
    String name,
    boolean smoketest,
    boolean complete,
    Map<String, String> traits,
    List<Figure> figures) {
  /** Each further figure makes a gate less sensitive, so a cell gives only its main ones. */
  public static Snapshot of(String name, Results results) {
    return of(name, results, true);
  }

  private static Snapshot of(String name, Results results, boolean undisturbed) {
    return new Snapshot(
        name,
        !results.isBenchmark(),
        results.complete(),
        Groups.joined(
            results.runs().stream().map(part -> new Fingerprint(results, part).values()).toList()),
        results.started().stream()
            .flatMap(
                result ->
                    results.mainMetricsOf(result.cell()).stream()
                        .map(
                            metric ->
                                Figure.of(result, metric, results.labelOf(result), undisturbed)))
            .toList());
  }

  /** If any of the paths is a JMH file, only the bulk timings of the runs are compared. */
  public static List<Snapshot> readAll(List<Path> paths, StoreBenchmarks known) {
    List<String> names = Names.ofFiles(paths);
    if (paths.stream().anyMatch(ResultsCsvFile::isOne)) {
      return asCsv(paths, names);
    }
    List<Snapshot> snapshots = new ArrayList<>();
    if (paths.stream().allMatch(ResultsFile::isRun)) {
      List<Results> runs = paths.stream().map(ResultsFile::read).toList();
      // An undisturbed figure would look like an improvement on one that was only observed.
      boolean undisturbed =
          runs.stream()
              .flatMap(run -> run.cells().stream())
              .allMatch(
                  result ->
                      !(result.has(Slice.WHOLE, Metric.THROUGHPUT)
                              || result.has(Slice.WHOLE, Metric.SETTLE))
                          || result.has(Slice.WHOLE.asUndisturbed(), Metric.TIME));
      runs.forEach(run -> snapshots.add(of(names.get(snapshots.size()), run, undisturbed)));
      return snapshots;
    }
    for (Path path : paths) {
      String name = names.get(snapshots.size());
      if (ResultsFile.isRun(path)) {
        Results run = ResultsFile.read(path);
        snapshots.add(JmhSnapshot.of(JmhFile.of(name, run, known), run.complete()));
      } else {
        snapshots.add(JmhSnapshot.of(JmhFile.read(path, name, known), true));
      }
    }
    return snapshots;
  }

  public Map<Object, Figure> byKey() {
    Map<Object, Figure> byKey = new LinkedHashMap<>();
    figures.forEach(figure -> byKey.put(figure.key(), figure));
    return byKey;
  }

  /** Beside a {@code results.csv}, a run is taken by its own, so that both are read alike. */
  private static List<Snapshot> asCsv(List<Path> paths, List<String> names) {
    List<Snapshot> sources = new ArrayList<>();
    List<List<ResultsCsvFile.Row>> rows = new ArrayList<>();
    for (Path path : paths) {
      String name = names.get(sources.size());
      if (ResultsFile.isRun(path)) {
        Results results = ResultsFile.read(path);
        sources.add(Snapshot.of(name, results));
        rows.add(ResultsCsvFile.of(path, results));
      } else {
        sources.add(new Snapshot(name, false, true, Map.of(), List.of()));
        rows.add(ResultsCsvFile.read(path));
      }
    }
    List<ResultsCsvFile.Row> all = rows.stream().flatMap(List::stream).toList();
    return Streams.zip(
            sources.stream(),
            rows.stream(),
            (one, own) ->
                new Snapshot(
                    one.name,
                    one.smoketest,
                    one.complete,
                    one.traits,
                    CsvSnapshot.figuresOf(one.name, own, all)))
        .toList();
  }
}

package dev.kvbench.compare;

import dev.kvbench.imports.JmhFile;
import dev.kvbench.imports.StoreBenchmarks;
import dev.kvbench.result.Results;
import dev.kvbench.result.ResultsFile;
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
  /** If any of the paths is a JMH file, only the bulk timings of the runs are compared. */
  public static List<Snapshot> readAll(List<Path> paths, StoreBenchmarks known) {
    List<String> names = Names.ofFiles(paths);
    boolean allRuns = paths.stream().allMatch(ResultsFile::isRun);
    List<Snapshot> snapshots = new ArrayList<>();
    for (Path path : paths) {
      String name = names.get(snapshots.size());
      if (!ResultsFile.isRun(path)) {
        snapshots.add(JmhSnapshot.of(JmhFile.read(path, name, known), true));
      } else {
        Results run = ResultsFile.read(path);
        snapshots.add(
            allRuns
                ? RunSnapshot.of(name, run)
                : JmhSnapshot.of(JmhFile.of(name, run, known), run.complete()));
      }
    }
    return snapshots;
  }

  public Map<Object, Figure> byKey() {
    Map<Object, Figure> byKey = new LinkedHashMap<>();
    figures.forEach(figure -> byKey.put(figure.key(), figure));
    return byKey;
  }
}

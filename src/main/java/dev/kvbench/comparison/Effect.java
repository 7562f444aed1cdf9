package dev.kvbench.comparison;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import dev.kvbench.result.CellResult;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Settings;
import dev.kvbench.spec.Slice;
import dev.kvbench.stats.Change;
import dev.kvbench.stats.Difference;
import dev.kvbench.stats.Estimate;
import dev.kvbench.stats.Groups;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What a change of one setting did to one store's figure, with all else equal.
 *
 * @param setting its name, as {@link #settingsOf} has it
 * @param ratio the figure after the change, over that before
 */
public record Effect(
    String setting, CellResult before, CellResult after, Estimate ratio, Difference difference) {
  public static final String THREADS = "threads";
  public static final String ENTRIES = "entries";

  /** A lookup's key being present or absent counts as a setting. */
  public static final String KEY = "key";

  /** The cells with one key differ in one setting. */
  private record Others(
      String store,
      Optional<Operation> operation,
      Map<String, String> settings,
      Map<String, String> labels) {}

  /**
   * Those of every setting that varies. Their intervals hold together, as the reader sees them all.
   */
  public static List<Effect> among(
      List<CellResult> cells, Slice slice, Metric metric, double alpha) {
    record Line(String setting, Rivals rivals) {}
    List<Line> lines = new ArrayList<>();
    for (String setting :
        cells.stream()
            .flatMap(result -> settingsOf(result).keySet().stream())
            .distinct()
            .toList()) {
      Groups.of(
              cells.stream().filter(result -> settingsOf(result).containsKey(setting)).toList(),
              result -> othersOf(result, setting))
          .forEach(
              alike -> lines.add(new Line(setting, new Rivals(Comparison.Axis.SETTING, alike))));
    }
    double alphaOfEach =
        Change.alphaOfEach(
            alpha, lines.stream().mapToLong(line -> line.rivals.cells().size() - 1L).sum());
    List<Effect> effects = new ArrayList<>();
    for (Line line : lines) {
      Comparison<CellResult> comparison = line.rivals.by(slice, metric, alpha);
      CellResult before = line.rivals.cells().get(0);
      for (CellResult after : Iterables.skip(line.rivals.cells(), 1)) {
        if (comparison.entries().containsAll(List.of(before, after))) {
          Change change = comparison.changeOf(after).at(alphaOfEach);
          effects.add(
              new Effect(
                  line.setting,
                  before,
                  after,
                  Direction.of(metric).ratioOf(change),
                  change.difference()));
        } else if (comparison.entries().contains(before) && after.has(slice, metric)) {
          // A figure that fell to zero in some round has a ratio, but no log.
          effects.add(
              new Effect(
                  line.setting,
                  before,
                  after,
                  new Estimate(
                      after.meanOrZero(slice, metric) / before.meanOrZero(slice, metric),
                      Optional.empty()),
                  Difference.INCONCLUSIVE));
        }
      }
    }
    return effects;
  }

  /** What may vary in a cell. One YCSB workload or trace is no change from another. */
  public static Map<String, String> settingsOf(CellResult result) {
    Cell cell = result.cell();
    Map<String, String> settings = new LinkedHashMap<>();
    if (cell.operation() == Operation.READ_KEY || cell.operation() == Operation.READ_MISS) {
      settings.put(KEY, cell.operation() == Operation.READ_KEY ? "present" : "absent");
    }
    settings.put(THREADS, String.valueOf(cell.threads()));
    settings.putAll(cell.labels());
    if (cell.setsEntries()) {
      settings.put(ENTRIES, String.valueOf(cell.data().entries()));
    }
    settings.keySet().removeAll(Set.of(Settings.NAME.name(), Settings.TRACE));
    return settings;
  }

  private static Others othersOf(CellResult result, String setting) {
    return new Others(
        result.store(),
        Optional.of(result.cell().operation()).filter(any -> !setting.equals(KEY)),
        Map.copyOf(Maps.filterKeys(settingsOf(result), name -> !name.equals(setting))),
        Map.copyOf(Maps.filterKeys(result.cell().labels(), name -> !name.equals(setting))));
  }
}

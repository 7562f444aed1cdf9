package dev.kvbench.question.projection;

import dev.kvbench.result.CellResult;
import dev.kvbench.result.Results;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Settings;
import dev.kvbench.spec.Slice;
import dev.kvbench.stats.Estimate;
import dev.kvbench.stats.Extrapolation;
import dev.kvbench.stats.Groups;
import dev.kvbench.stats.Rounds;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.LongToDoubleFunction;
import java.util.stream.Stream;

/**
 * What one store would take at a size that was not measured.
 *
 * @param top one of its cells at the largest size that was measured
 * @param reach the size to which times and memory are projected: the target, or the size at which
 *     the data would leave memory
 * @param figures none for an operation that lacks a size
 */
public record Projection(CellResult top, long target, long reach, List<Figure> figures) {
  /** {@code cell} has the size that it is projected to. */
  public record Figure(Cell cell, Metric metric, Estimate estimate) {}

  /** One for each store and kind of data. A smoketest's figures are too noisy for any. */
  public static List<Projection> in(Results results, List<CellResult> cells) {
    return Groups.of(
            cells.stream()
                .filter(
                    result ->
                        results.isBenchmark()
                            && Settings.PROJECT.find(result.cell().settings()).isPresent())
                .toList(),
            Projection::apartFromSize)
        .stream()
        .map(own -> of(own, results.environmentOf(own.get(0)).memoryBytes()))
        .toList();
  }

  public Optional<Estimate> find(Operation operation, Metric metric) {
    return figures.stream()
        .filter(figure -> figure.cell.operation() == operation && figure.metric == metric)
        .map(Figure::estimate)
        .findFirst();
  }

  /** Equal for one store's passes over all sizes of one kind of data. */
  private static Cell apartFromSize(CellResult result) {
    return result.cell().load().withData(result.cell().data().withEntries(1));
  }

  private static Projection of(List<CellResult> own, long memory) {
    CellResult top = Collections.max(own, Comparator.comparingLong(Projection::sizeOf));
    long target = Settings.PROJECT.get(top.cell().settings());
    List<List<CellResult>> ladders =
        Groups.of(own, result -> result.cell().operation()).stream()
            .filter(ladder -> ladder.size() > 1 && ladder.stream().allMatch(CellResult::ok))
            .toList();
    Optional<Extrapolation> disk =
        ladders.stream().flatMap(ladder -> extend(ladder, Metric.DISK).stream()).findFirst();
    LongToDoubleFunction bytes =
        size ->
            disk.map(known -> known.ofTotal(size).value())
                .orElse((double) size * top.cell().data().entrySize());
    long reach =
        bytes.applyAsDouble(target) <= memory || bytes.applyAsDouble(sizeOf(top)) > memory
            ? target
            : Math.max(sizeOf(top), roundedDown(target * (memory / bytes.applyAsDouble(target))));
    List<Figure> figures = new ArrayList<>();
    for (List<CellResult> ladder : ladders) {
      Cell cell = ladder.get(0).cell();
      Cell within = cell.withData(cell.data().withEntries(reach));
      extend(ladder, Metric.DISK)
          .ifPresent(
              size ->
                  figures.add(
                      new Figure(
                          cell.withData(cell.data().withEntries(target)),
                          Metric.DISK,
                          size.ofTotal(target))));
      Optional<Estimate> time = extend(ladder, Metric.TIME).map(each -> each.ofEach(reach));
      if (cell.operation() == Operation.WRITE) {
        time.ifPresent(
            each -> figures.add(new Figure(within, Metric.LOAD, each.times((double) reach))));
      } else {
        time.ifPresent(each -> figures.add(new Figure(within, Metric.TIME, each)));
      }
      if (cell.operation() == Operation.READ_KEY) {
        extend(ladder, Metric.RSS_ANON, Metric.CACHED)
            .ifPresent(held -> figures.add(new Figure(within, Metric.MEMORY, held.ofTotal(reach))));
      }
    }
    return new Projection(top, target, reach, figures);
  }

  /** Of the sum of these metrics. Empty unless every size has them all. */
  private static Optional<Extrapolation> extend(List<CellResult> ladder, Metric... metrics) {
    SortedMap<Long, Rounds> bySize = new TreeMap<>();
    for (CellResult result : ladder) {
      List<Rounds> parts =
          Stream.of(metrics)
              .flatMap(metric -> result.ranked(Slice.WHOLE, metric).stream())
              .toList();
      if (parts.size() < metrics.length) {
        return Optional.empty();
      }
      bySize.put(sizeOf(result), parts.stream().reduce(Rounds::plus).orElseThrow());
    }
    return Optional.of(new Extrapolation(bySize));
  }

  private static long sizeOf(CellResult result) {
    return result.cell().data().entries();
  }

  private static long roundedDown(double count) {
    return BigDecimal.valueOf(count).round(new MathContext(2, RoundingMode.DOWN)).longValue();
  }
}

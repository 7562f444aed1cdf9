package dev.kvbench.compare;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.kvbench.comparison.Figure;
import dev.kvbench.imports.ResultsCsvFile;
import dev.kvbench.model.BadInputException;
import dev.kvbench.result.Outcome;
import dev.kvbench.result.RowKey;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Settings;
import dev.kvbench.stats.Estimate;
import dev.kvbench.stats.Groups;
import dev.kvbench.stats.Rounds;
import dev.kvbench.text.Counts;
import dev.kvbench.text.Names;
import dev.kvbench.text.OptionsText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Takes from a {@code results.csv} the figures that {@link Snapshot#of} takes from a run. */
final class CsvSnapshot {

  private static final String UNDISTURBED = "undisturbed";

  /** Rows with one of these options are of a part of a cell, or were not measured. */
  private static final Set<String> NOT_WHOLE = Set.of("part", "at", "projected", UNDISTURBED);

  private CsvSnapshot() {}

  /** A cell without figures names no metric. It gets those that it has in {@code all} the files. */
  static List<Figure> figuresOf(
      String name, List<ResultsCsvFile.Row> rows, List<ResultsCsvFile.Row> all) {
    Map<Object, Set<String>> present =
        all.stream()
            .collect(
                Collectors.groupingBy(
                    CsvSnapshot::keyOf,
                    Collectors.mapping(
                        ResultsCsvFile.Row::metric,
                        Collectors.toCollection(
                            () -> new TreeSet<>(String.CASE_INSENSITIVE_ORDER)))));
    Map<Object, List<ResultsCsvFile.Row>> undisturbed =
        allAreUndisturbed(all)
            ? rows.stream()
                .filter(CsvSnapshot::isUndisturbed)
                .collect(Collectors.groupingBy(CsvSnapshot::keyOfObserved))
            : Map.of();
    List<Figure> figures = new ArrayList<>();
    for (List<ResultsCsvFile.Row> cell :
        Groups.of(
            rows.stream().filter(row -> Collections.disjoint(optionsOf(row), NOT_WHOLE)).toList(),
            row -> keyOf(row))) {
      ResultsCsvFile.Row first = cell.get(0);
      Map<String, Estimate> known = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
      for (ResultsCsvFile.Row row : cell) {
        if (row.figure().isPresent() && known.put(row.metric(), row.figure().get()) != null) {
          throw new BadInputException(
              "%s has the %s of %s %s twice; remove one row"
                  .formatted(
                      name,
                      Names.brief(row.metric()),
                      Names.brief(row.store()),
                      Names.brief(row.key().operation())));
        }
      }
      undisturbed
          .getOrDefault(keyOfObserved(first), List.of())
          .forEach(row -> row.figure().ifPresent(figure -> known.put(row.metric(), figure)));
      // With several rounds, only figures that never varied lack an interval.
      boolean repeated = known.values().stream().anyMatch(figure -> figure.interval().isPresent());
      List<Metric> metrics =
          metricsOf(
              first, known.isEmpty() ? requireNonNull(present.get(keyOf(first))) : known.keySet());
      if (metrics.isEmpty() && !known.isEmpty()) {
        throw new BadInputException(
            "%s has no figure of %s that compare judges; give the results.csv of a run, or JMH's JSON"
                .formatted(name, Names.brief(first.key().operation())));
      }
      for (Metric metric : metrics) {
        figures.add(
            figureOf(
                first,
                metric,
                rankedOf(metric, known)
                    .map(
                        figure ->
                            repeated
                                ? new Estimate(
                                    figure.value(),
                                    Optional.of(new Estimate.Interval(figure.low(), figure.high())))
                                : figure)));
      }
      if (metrics.isEmpty()) {
        figures.add(figureOf(first, Metric.TIME, Optional.empty()));
      }
    }
    if (figures.isEmpty()) {
      throw new BadInputException(
          name + " holds no results; give the results.csv of a finished run");
    }
    return figures;
  }

  private static List<Metric> metricsOf(ResultsCsvFile.Row row, Set<String> present) {
    Predicate<Metric> has = metric -> present.contains(metric.toString());
    boolean scans =
        Stream.of(Operation.values())
            .anyMatch(
                operation ->
                    operation.scans()
                        && operation.toString().equalsIgnoreCase(row.key().operation()));
    List<Metric> wanted =
        has.test(Metric.MAX_RATE)
            ? List.of(Metric.MAX_RATE)
            : has.test(Metric.ACKNOWLEDGED)
                ? List.of(Metric.FIRST_READ)
                : !has.test(Metric.THROUGHPUT)
                    ? List.of(Metric.TIME, Metric.DISK)
                    : scans
                        ? List.of(Metric.TIME)
                        : optionsOf(row).contains(Settings.RATE.name())
                            ? List.of(Metric.P99)
                            : List.of(Metric.THROUGHPUT, Metric.P99);
    return wanted.stream()
        .filter(metric -> metric == Metric.FIRST_READ || has.test(metric))
        .toList();
  }

  /**
   * A time is ranked with its settling. Adding the ends of their intervals errs on the wide side.
   */
  private static Optional<Estimate> rankedOf(Metric metric, Map<String, Estimate> known) {
    Estimate settle = metric == Metric.TIME ? known.get(Metric.SETTLE.toString()) : null;
    return Optional.ofNullable(known.get(metric.toString()))
        .map(
            own ->
                settle == null
                    ? own
                    : new Estimate(
                        own.value() + settle.value(),
                        own.interval()
                            .map(
                                range ->
                                    new Estimate.Interval(
                                        range.low() + settle.low(),
                                        range.high() + settle.high()))));
  }

  private static Figure figureOf(ResultsCsvFile.Row row, Metric metric, Optional<Estimate> stated) {
    RowKey key = row.key();
    String cause = "the CSV does not say why";
    return new Figure(
        List.of(keyOf(row), metric),
        new Figure.Name(
            "%s: %s keys, %s order, %s x %s B%s%s"
                .formatted(
                    key.study(),
                    key.keys(),
                    key.order(),
                    Counts.format(key.entries()),
                    Counts.format(key.valueSize()),
                    key.threads() == 1 ? "" : ", " + key.threads() + " threads",
                    key.options().isEmpty() ? "" : ", " + key.options()),
            row.store(),
            key.operation()),
        key,
        row.store(),
        metric,
        metric.unit().toString(),
        Rounds.of(List.of()),
        stated,
        switch (row.status()) {
          case "ok" -> Optional.empty();
          case "unsupported" -> Optional.of(new Outcome.Unsupported(cause));
          case "timeout" -> Optional.of(new Outcome.TimedOut(cause));
          default -> Optional.of(new Outcome.Failed(cause));
        });
  }

  /** An undisturbed figure would look like an improvement on one that was only observed. */
  private static boolean allAreUndisturbed(List<ResultsCsvFile.Row> all) {
    List<ResultsCsvFile.Row> times =
        all.stream()
            .filter(row -> Collections.disjoint(optionsOf(row), Set.of("part", "at", "projected")))
            .filter(
                row ->
                    row.metric()
                        .equalsIgnoreCase(
                            (row.key().operation().equalsIgnoreCase(Operation.WRITE.toString())
                                    ? Metric.TIME
                                    : Metric.THROUGHPUT)
                                .toString()))
            .toList();
    return 2 * times.stream().filter(CsvSnapshot::isUndisturbed).count() == times.size();
  }

  private static boolean isUndisturbed(ResultsCsvFile.Row row) {
    return optionsOf(row).contains(UNDISTURBED);
  }

  private static Object keyOfObserved(ResultsCsvFile.Row row) {
    List<Object> columns = row.key().columns();
    columns.set(
        columns.size() - 1,
        Maps.filterKeys(OptionsText.parse(row.key().options()), name -> !name.equals(UNDISTURBED)));
    return List.of(
        columns.toString().toLowerCase(Locale.ROOT), row.store().toLowerCase(Locale.ROOT));
  }

  private static Object keyOf(ResultsCsvFile.Row row) {
    return List.of(
        row.key().toString().toLowerCase(Locale.ROOT), row.store().toLowerCase(Locale.ROOT));
  }

  private static Set<String> optionsOf(ResultsCsvFile.Row row) {
    return OptionsText.parse(row.key().options()).keySet();
  }
}

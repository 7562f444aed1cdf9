package dev.kvbench.report;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Strings;
import com.google.common.collect.Maps;
import com.google.common.primitives.Doubles;
import dev.kvbench.imports.JmhFile;
import dev.kvbench.imports.Score;
import dev.kvbench.report.words.Words;
import dev.kvbench.spec.Operation;
import dev.kvbench.stats.Groups;
import dev.kvbench.text.OptionsText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Imported results that share a chart, each under what sets it apart from the others. */
record ImportedChart(String heading, String title, List<Bar> bars) {
  /** More benchmarks than this are charted class by class. */
  private static final int MOST_TOGETHER = 8;

  /** Bars of one {@code kind} have one colour. */
  record Bar(String label, String kind, Score score) {}

  static List<ImportedChart> in(JmhFile file) {
    List<ImportedChart> group = new ArrayList<>();
    for (List<Score> family : Groups.of(file.scores(), ImportedChart::familyOf)) {
      if (family.get(0).pass().isPresent()) {
        group.addAll(ofStores(family));
      } else {
        boolean many = family.stream().map(Score::benchmark).distinct().count() > MOST_TOGETHER;
        Groups.of(family, score -> many ? parentOf(score.benchmark()) : "")
            .forEach(some -> group.addAll(ofOthers(some)));
      }
    }
    return group;
  }

  /** The same rows, in charts of at most so many. */
  List<ImportedChart> split(int most) {
    return Words.numbered(
        title, bars, most, (name, some) -> new ImportedChart(heading, name, some));
  }

  private static Object familyOf(Score score) {
    return List.of(
        score.pass().map(Score.Pass::dataText).orElse(parentOf(parentOf(score.benchmark()))),
        score.mode(),
        score.threads(),
        score.primary().normalized().unit());
  }

  /** A chart for each operation. An option that has one value throughout stands in the heading. */
  private static List<ImportedChart> ofStores(List<Score> family) {
    Set<String> varying = varyingIn(family);
    Map<String, String> fixed = new TreeMap<>();
    family.forEach(
        score -> fixed.putAll(Maps.filterKeys(score.options(), name -> !varying.contains(name))));
    String heading = headingOf(family.get(0).pass().orElseThrow().dataText(), family.get(0), fixed);
    List<ImportedChart> group = new ArrayList<>();
    for (List<Score> rivals : Groups.of(family, ImportedChart::operationOf)) {
      List<Bar> bars = new ArrayList<>();
      for (Score score : rivals) {
        String store = score.pass().orElseThrow().label();
        String options = OptionsText.of(Maps.filterKeys(score.options(), varying::contains));
        bars.add(new Bar((store + " " + options).strip(), store, score));
      }
      group.add(new ImportedChart(heading, operationOf(rivals.get(0)).toString(), bars));
    }
    group.sort(Comparator.comparing(chart -> operationOf(chart.bars.get(0).score())));
    return group;
  }

  /** The rivals are the benchmarks, and the values of the last parameter that is no number. */
  private static List<ImportedChart> ofOthers(List<Score> family) {
    Set<String> varying = varyingIn(family);
    boolean oneBenchmark = family.stream().map(Score::benchmark).distinct().count() == 1;
    List<String> words =
        varying.stream()
            .filter(
                name ->
                    family.stream()
                        .anyMatch(
                            score ->
                                Doubles.tryParse(score.options().getOrDefault(name, "0")) == null))
            .toList();
    String rival =
        (words.isEmpty() && oneBenchmark ? varying : words)
            .stream().max(Comparator.naturalOrder()).orElse("");
    String shared =
        parentOf(family.stream().map(Score::benchmark).reduce(Strings::commonPrefix).orElseThrow());
    String heading =
        headingOf(oneBenchmark ? family.get(0).benchmark() : shared, family.get(0), Map.of());
    List<ImportedChart> group = new ArrayList<>();
    Function<Score, String> setting =
        score -> OptionsText.of(Maps.filterKeys(score.options(), name -> !name.equals(rival)));
    for (List<Score> rivals : Groups.of(family, setting)) {
      List<Bar> bars = new ArrayList<>();
      for (Score score : rivals) {
        String name =
            score
                .benchmark()
                .substring(shared.isEmpty() ? 0 : shared.length() + 1)
                .replace('.', ' ');
        String value = OptionsText.of(Maps.filterKeys(score.options(), rival::equals));
        String label = oneBenchmark && !value.isEmpty() ? value : (name + " " + value).strip();
        bars.add(new Bar(label, label, score));
      }
      String title = setting.apply(rivals.get(0));
      group.add(new ImportedChart(heading, title.isEmpty() ? "score" : title, bars));
    }
    return group;
  }

  private static String headingOf(String subject, Score first, Map<String, String> fixed) {
    return Stream.of(
            subject,
            "mode " + first.mode(),
            first.threads() == 1 ? "" : first.threads() + " threads",
            OptionsText.of(fixed))
        .filter(part -> !part.isEmpty())
        .collect(joining(", "));
  }

  /**
   * The options that have several values, or that one result of a benchmark has and another lacks.
   */
  private static Set<String> varyingIn(List<Score> family) {
    Set<String> varying = new TreeSet<>();
    for (String name :
        family.stream()
            .flatMap(score -> score.options().keySet().stream())
            .collect(Collectors.toSet())) {
      Set<String> having =
          family.stream()
              .filter(score -> score.options().containsKey(name))
              .map(Score::benchmark)
              .collect(Collectors.toSet());
      if (family.stream()
              .filter(score -> having.contains(score.benchmark()))
              .map(score -> score.options().getOrDefault(name, ""))
              .distinct()
              .count()
          > 1) {
        varying.add(name);
      }
    }
    return varying;
  }

  private static Operation operationOf(Score score) {
    return score.pass().orElseThrow().operation();
  }

  private static String parentOf(String name) {
    return name.substring(0, Math.max(0, name.lastIndexOf('.')));
  }
}

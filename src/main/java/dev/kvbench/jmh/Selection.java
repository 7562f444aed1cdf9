package dev.kvbench.jmh;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Lists;
import dev.kvbench.model.BadInputException;
import dev.kvbench.text.Counts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.openjdk.jmh.runner.BenchmarkListEntry;
import org.openjdk.jmh.runner.options.Options;

/**
 * The benchmarks and parameter values that a JMH command line picks, checked before any runs.
 *
 * @param params the {@code -p} values, spelt as JMH's fields need them
 */
record Selection(
    List<BenchmarkListEntry> benchmarks, List<String> excludes, Map<String, List<String>> params) {

  /** One benchmark with one value for each of its parameters. */
  record Combination(String benchmark, Map<String, String> params) {}

  static Selection of(Options options) {
    Map<String, List<String>> params = new TreeMap<>();
    for (String name : parameterNames(Benchmarks.all())) {
      if (options.getParameter(name).hasValue()) {
        params.put(
            name,
            options.getParameter(name).get().stream()
                .map(value -> respell(name, value))
                .distinct()
                .toList());
      }
    }
    showKeysOfIntKey(params);

    // The generic benchmark runs only with -p store, since it would otherwise repeat the others.
    String generic = Pattern.quote(Benchmarks.GENERIC);
    List<String> excludes = new ArrayList<>(options.getExcludes());
    excludes.add(Benchmarks.OF_WORKERS);
    excludes.add(params.containsKey("store") ? "^(?!" + generic + ")" : generic);
    List<BenchmarkListEntry> benchmarks;
    try {
      benchmarks = Benchmarks.matching(options.getIncludes(), excludes);
    } catch (PatternSyntaxException e) {
      throw new BadInputException(
          "'%s' is not a regular expression (%s); try one like RocksDb.read"
              .formatted(e.getPattern(), e.getDescription()));
    }
    if (benchmarks.isEmpty()) {
      throw new BadInputException(
          "no benchmark matches %s; -l lists them, AnyStore goes with -p store=ID, and --help lists the commands"
              .formatted(options.getIncludes()));
    }
    return new Selection(benchmarks, excludes, params);
  }

  static Set<String> parameterNames(List<BenchmarkListEntry> benchmarks) {
    Set<String> names = new TreeSet<>();
    benchmarks.forEach(benchmark -> names.addAll(Benchmarks.defaultsOf(benchmark).keySet()));
    return names;
  }

  List<Combination> combinations() {
    List<Combination> combinations = new ArrayList<>();
    for (BenchmarkListEntry benchmark : benchmarks) {
      List<List<Map.Entry<String, String>>> axes = new ArrayList<>();
      Benchmarks.defaultsOf(benchmark)
          .forEach(
              (name, fallback) ->
                  axes.add(
                      params.getOrDefault(name, List.of(fallback)).stream()
                          .map(value -> Map.entry(name, value))
                          .toList()));
      Lists.cartesianProduct(axes)
          .forEach(
              values ->
                  combinations.add(
                      new Combination(benchmark.getUsername(), ImmutableSortedMap.copyOf(values))));
    }
    return combinations;
  }

  private static String respell(String name, String value) {
    boolean count = name.equals("num") || name.equals("valSize");
    return count ? String.valueOf(Counts.parse(name, value, Long.MAX_VALUE)) : value;
  }

  /** Keeps the results from saying {@code keys=bytes32} where {@code intKey} has replaced it. */
  private static void showKeysOfIntKey(Map<String, List<String>> params) {
    List<String> intKey = params.getOrDefault("intKey", List.of(BenchmarkParameters.UNSET));
    if (intKey.equals(List.of(BenchmarkParameters.UNSET))) {
      return;
    }
    if (params.containsKey("keys")) {
      throw new BadInputException(
          "-p keys and -p intKey both choose the keys; give only one of them");
    }
    params.put(
        "keys",
        List.of(
            intKey.size() == 1
                ? BenchmarkParameters.keys("", intKey.get(0)).toString()
                : "byIntKey"));
  }
}

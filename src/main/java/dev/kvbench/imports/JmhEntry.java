package dev.kvbench.imports;

import dev.kvbench.text.Names;
import dev.kvbench.text.TextFile;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * One result, as its file has it.
 *
 * @param batchSize the calls of the benchmark that JMH counted as one operation
 * @param forks the mean of each fork, in the primary unit; none in a CSV file
 * @param smoketest whether it is one of kvbench's single passes with no warm-up
 */
record JmhEntry(
    String benchmark,
    String mode,
    int threads,
    Map<String, String> params,
    int batchSize,
    Reading primary,
    Map<String, Reading> secondary,
    List<Double> forks,
    boolean smoketest,
    Map<String, String> traits) {
  static String modeOf(String typed) {
    return Names.find(
        "JMH mode", typed, List.of("thrpt", "avgt", "sample", "ss"), Function.identity());
  }

  /**
   * A secondary result's name. Before JMH 1.37 a profiler's began with a dot, which a wrong charset
   * may have mangled, and a percentile's with its method.
   */
  static String labelOf(String benchmark, String label) {
    String method = Pattern.quote(benchmark.substring(benchmark.lastIndexOf('.') + 1));
    String dot = "(Â?·|[?" + TextFile.REPLACEMENT + "])";
    return label.replaceFirst("^(" + method + ")?" + dot, "").replaceAll(dot, ":");
  }
}

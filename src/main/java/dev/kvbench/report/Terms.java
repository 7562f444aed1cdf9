package dev.kvbench.report;

import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Plot;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What the report's words and marks mean. A page explains each under the table that uses it. */
final class Terms {
  private Terms() {}

  static Map<String, String> all() {
    Map<String, String> terms = new LinkedHashMap<>();
    terms.put("cell", "One store doing one kind of work on one data set.");
    terms.put(
        "round",
        "One measurement of every cell, each in a new JVM. Rounds are the samples behind an interval.");
    terms.put("95% interval", "The range that holds the true value in 19 runs of 20.");
    terms.put("≈", "Shown to be less than 5% apart.");
    terms.put("?", "The rounds cannot tell them apart.");
    terms.put(Scenario.STRONGER, "Ran at a stronger durability than was asked.");
    terms.put(
        "±",
        "The figure's own 95% interval. Ratios are paired by round, so theirs can be far narrower.");
    terms.put("withheld", "Fewer than ten calls lay above this percentile.");
    terms.put(
        "Durability",
        "What a commit survives: nothing (none), the death of the process (process), or a power cut (commit).");
    terms.put("Acknowledged", "Writes whose commit had returned before the kill.");
    terms.put("Torn batches", "Batches of which only a part was kept.");
    terms.put(
        "Settle",
        "Flushing, background work and closing after the last write. It counts in a write's time.");
    terms.put("Flat Array", "The keys and values laid end to end.");
    terms.put("Steal", "CPU time that the hypervisor gave to other machines.");
    Operation.BULK.forEach(operation -> terms.put(operation.toString(), operation.description()));
    for (Metric metric :
        List.of(Metric.THROUGHPUT, Metric.P50, Metric.P90, Metric.P99, Metric.P999, Metric.MAX)) {
      terms.put(
          PlotNames.of(metric),
          Words.capital(PlotNames.description(new Plot(Plot.Kind.FIGURE, null, metric))));
    }
    return terms;
  }
}

package dev.kvbench.report.words;

import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Plot;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What the report's words and marks mean. A page explains each under the table that uses it. */
public final class Terms {
  public static final String CHANGE = "Change in cost";

  public static final String MEANING_OF_CHANGE =
      "Above 0 is worse. A rate counts as the time for one operation.";

  private Terms() {}

  public static Map<String, String> all() {
    Map<String, String> terms = new LinkedHashMap<>();
    terms.put("measurement", "One store doing one kind of work on one data set.");
    terms.put(
        "round",
        "Every measurement taken once, each in a new JVM. Rounds are the samples behind an interval.");
    terms.put("95% interval", "The range that holds the true value in 19 runs of 20.");
    terms.put(
        "98% interval",
        "A run that chose its rounds by its results has wider intervals of ratios, so that they still hold 19 times in 20.");
    terms.put(CHANGE, MEANING_OF_CHANGE);
    terms.put("≈", "Shown to be less than 5% apart.");
    terms.put("?", "The rounds cannot tell them apart.");
    terms.put(Formats.STRONGER, "Ran at a stronger durability than was asked.");
    terms.put(
        "±",
        "The figure's own 95% interval. Ratios are paired by round, so theirs can be far narrower.");
    terms.put(
        "undisturbed",
        "Without the time for which other programs or the hypervisor held the store up.");
    terms.put(Formats.TOO_FEW, "Fewer than ten calls lay above this percentile.");
    terms.put(
        "Durability",
        "With it off, a commit may survive nothing. An unsynced commit survives the death of the process, and a synced one a power cut.");
    terms.put("Acknowledged", "Writes whose commit had returned before the crash.");
    terms.put("Images", "States in which a power cut may leave the disk.");
    terms.put("Lost latest", "The store was as after an earlier commit.");
    terms.put(
        "Lost between",
        "It lacked some writes and had later ones, or had a part of an atomic batch.");
    terms.put(
        "Only under POSIX",
        "The failures among further images, which lack two guarantees of ext4 and XFS: that any sync keeps earlier names, and that appends arrive in order.");
    terms.put("Torn batches", "Batches of which only a part was kept.");
    terms.put(
        "Deferred work",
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

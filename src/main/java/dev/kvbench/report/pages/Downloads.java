package dev.kvbench.report.pages;

import com.google.common.collect.Streams;
import dev.kvbench.export.RatiosCsv;
import dev.kvbench.export.ResultsCsv;
import dev.kvbench.report.view.Report;
import dev.kvbench.report.view.Table;
import dev.kvbench.report.view.View;
import dev.kvbench.result.Results;
import dev.kvbench.spec.Question;
import dev.kvbench.spec.Tuning;
import dev.kvbench.text.Json;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The files that a run's HTML carries, and the key to their columns. */
public final class Downloads {
  public static final String RESULTS = "results.csv";
  public static final String RATIOS = "ratios.csv";

  /** Larger samples would make up most of the page, and the run's folder has them too. */
  private static final int MOST_CHARACTERS = 4_000_000;

  private Downloads() {}

  public static List<Report.Download> of(Results results, List<View> views) throws IOException {
    Stream<Report.Download> settings =
        results.run().question() instanceof Question.Tune tune
                && !tune.search().settingsFile().isEmpty()
            ? Stream.of(
                new Report.Download(
                    Tuning.FILE,
                    "The best settings in the library's own form, with the changed lines marked.",
                    tune.search().settingsFile()))
            : Stream.empty();
    Stream<Report.Download> samples =
        Stream.of(
                new Report.Download(
                    "results.json",
                    "Every sample. The command report makes this page from it.",
                    Json.line(results)))
            .filter(file -> file.content().length() <= MOST_CHARACTERS);
    return Streams.concat(
            settings,
            Stream.of(
                new Report.Download(
                    "figures.csv",
                    "Every point of every chart, as the page shows it.",
                    FiguresCsv.render(views)),
                new Report.Download(
                    RESULTS,
                    "Every metric, as a mean over rounds. So lost writes are for one kill, where the page adds up all kills. Images of power cuts are added up here too. A write's time and its deferred work (settle) are separate rows, which the charts add.",
                    ResultsCsv.render(results)),
                new Report.Download(
                    RATIOS, "The ratio of each pair of rivals.", RatiosCsv.render(results))),
            samples)
        .toList();
  }

  static Table columns() {
    Map<String, String> columns = new LinkedHashMap<>();
    columns.put("study, store, operation", "The ids that the command line takes.");
    columns.put(
        "entries, keys, valueSize, order, threads",
        "The data, with sizes in bytes, and the threads that worked on it.");
    columns.put(
        "options",
        "Other settings. Among them, part is one kind of call, and at is a point of a series.");
    columns.put("status", "ok, or why there is no figure: unsupported, failed or timeout.");
    columns.put(
        "metric, value, unit",
        "What was measured: a percentile of all rounds' calls together, or else the geometric mean over rounds.");
    columns.put(
        "low, high",
        "The 95% interval, or 98% for the ratios of a run that chose its rounds by its results. It is empty after one round.");
    columns.put(
        "page, data, chart, row, at",
        "In figures.csv, where a point is drawn. at is its place on a line, or the store that it is behind.");
    columns.put(
        "against, ratio, verdict",
        "The figure of store over that of against, and whether that is better, worse, equivalent (less than 5% apart) or inconclusive.");
    return Table.of(columns, "Column", "Meaning").titled("The columns of the CSV files");
  }
}

package dev.kvbench.report;

import dev.kvbench.report.view.Report;
import dev.kvbench.report.view.Table;
import dev.kvbench.result.RatiosCsv;
import dev.kvbench.result.Results;
import dev.kvbench.result.ResultsCsv;
import dev.kvbench.text.Json;
import java.io.IOException;
import java.util.List;

/** The files that a run's HTML carries, and the key to their columns. */
final class Downloads {
  static final String RESULTS = "results.csv";
  static final String RATIOS = "ratios.csv";

  private Downloads() {}

  static List<Report.Download> of(Results results) throws IOException {
    return List.of(
        new Report.Download(
            "figures.csv",
            "The figures as the charts show them. A write's time includes settling.",
            ResultsCsv.renderRanked(results)),
        new Report.Download(
            RESULTS,
            "Every figure. A write's time and its settle are separate rows; add them to get the time in the charts.",
            ResultsCsv.render(results)),
        new Report.Download(RATIOS, "The ratio of each pair of rivals.", RatiosCsv.render(results)),
        new Report.Download(
            "results.json",
            "Every sample. The command report makes this page from it.",
            Json.line(results)));
  }

  static Table columns() {
    return new Table(
            List.of(Table.text("Column"), Table.text("Meaning")),
            List.of(
                List.of("study, store, operation", "The ids that the command line takes."),
                List.of(
                    "entries, keys, valueSize, order, threads",
                    "The data, with sizes in bytes, and the threads that worked on it."),
                List.of(
                    "options",
                    "Other settings. Among them, part is one kind of call, and at is a point of a series."),
                List.of("status", "ok, or why there is no figure: unsupported, failed or timeout."),
                List.of(
                    "metric, value, unit",
                    "What was measured, and its geometric mean over rounds."),
                List.of("low, high", "The 95% interval. It is empty after one round."),
                List.of(
                    "against, ratio, verdict",
                    "The figure of store over that of against, and whether that is better, worse, equivalent (less than 5% apart) or inconclusive.")))
        .titled("The columns of the CSV files");
  }
}

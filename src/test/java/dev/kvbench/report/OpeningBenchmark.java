package dev.kvbench.report;

import dev.kvbench.imports.JmhFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Prints how long reports take to become usable in each browser. It takes a folder for them. */
final class OpeningBenchmark {
  private static final int RESULTS = 20_000;
  private static final int REPEATS = 7;

  private OpeningBenchmark() {}

  public static void main(String[] args) throws IOException {
    Path folder = Files.createTempDirectory(Path.of(args[0]), "reports");
    Map<String, Path> reports = new LinkedHashMap<>();
    reports.put(
        "reference run",
        ReportFiles.rewrite(Path.of("results/reference"), folder.resolve("reference")));
    reports.put(
        "20,000 cells",
        ReportFiles.write(
            LargeRuns.of(RESULTS, 1), Files.createDirectory(folder.resolve("cells"))));
    Path scores =
        JmhFiles.json(
            folder.resolve("jmh.json"),
            IntStream.range(0, RESULTS)
                .mapToObj(
                    place ->
                        JmhFiles.result(
                            "a.b.Sum.way" + place % 8,
                            "avgt",
                            "ns/op",
                            "\"size\": \"" + place / 8 + "\"",
                            100 + place % 97,
                            110 + place % 89))
                .toArray(String[]::new));
    reports.put(
        "20,000 JMH scores",
        ReportFiles.report(List.of(scores), JmhFiles.KNOWN, folder.resolve("scores")));
    for (Browser.Kind kind : Browser.Kind.values()) {
      try (Browser browser = new Browser(kind)) {
        for (Map.Entry<String, Path> report : reports.entrySet()) {
          double[] opening =
              DoubleStream.generate(() -> millis(() -> browser.open(report.getValue(), "")))
                  .limit(REPEATS)
                  .sorted()
                  .toArray();
          // The first page of each view stands for its others.
          Map.Entry<String, Double> slowest =
              Browser.pagesOf(report.getValue()).stream()
                  .filter(page -> !page.contains("/"))
                  .map(page -> Map.entry(page, millis(() -> browser.go(page))))
                  .max(Map.Entry.comparingByValue())
                  .orElseThrow();
          System.out.printf(
              "%s, %s (%.1f MB): opens in %.0f ms (%.0f to %.0f); the slowest view, %s, takes %.0f ms more%n",
              kind,
              report.getKey(),
              Files.size(report.getValue()) / 1e6,
              opening[REPEATS / 2],
              opening[0],
              opening[REPEATS - 1],
              slowest.getKey(),
              slowest.getValue());
        }
      }
    }
  }

  /** Until every chart of the page is drawn and painted, with the driver's own round trips. */
  private static double millis(Runnable step) {
    long start = System.nanoTime();
    step.run();
    return (System.nanoTime() - start) / 1e6;
  }
}

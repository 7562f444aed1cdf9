package dev.kvbench.report;

import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Part;
import dev.kvbench.spec.Plot;

/** The words for what a plot shows. */
final class PlotNames {
  private PlotNames() {}

  static String of(Plot plot) {
    return (plot.part() == null ? "" : plot.part() + " ")
        + (plot.kind() == Plot.Kind.PERCENTILES ? "latency" : of(plot.metric()));
  }

  static String of(Metric metric) {
    return switch (metric) {
      case P999 -> "p99.9";
      case CPU -> "CPU";
      case FIRST_READ -> "first read";
      case RSS -> "resident memory";
      case CACHED -> "page cache";
      case MAX_RATE -> "highest rate";
      case CACHED_SHARE -> "cached share";
      case MAJOR_FAULTS -> "major faults";
      case BYTES_READ -> "bytes read";
      case HEAP -> "live heap";
      case NATIVE -> "native memory";
      case MAPPED -> "mapped pages";
      default -> metric.toString();
    };
  }

  static String heading(Plot plot) {
    return of(plot) + ": " + description(plot);
  }

  static String description(Plot plot) {
    if (plot.kind() == Plot.Kind.PERCENTILES) {
      return "from the median to the slowest call.";
    }
    return switch (plot.metric()) {
      case THROUGHPUT -> "operations a second; higher is better.";
      case TIME ->
          plot.part() == null
              ? "the mean for each entry, with settling."
              : plot.part() == Part.WRITE
                  ? "the mean, with its share of the commits and, but for a series, of settling."
                  : "the mean of a call.";
      case P50 -> "the median call.";
      case P90 -> "one call in 10 took longer.";
      case P99 -> "one call in 100 took longer.";
      case P999 -> "one call in 1,000 took longer.";
      case MAX -> "the slowest call.";
      case CPU -> "of all threads, for each operation.";
      case WRITTEN -> "bytes to storage for each byte stored.";
      case DISK -> "allocated blocks.";
      case FIRST_READ -> "from opening to the first answer, in a JVM that has just started.";
      case RSS -> "anonymous and file-backed.";
      case CACHED -> "the store's bytes there.";
      case MAX_RATE -> "operations a second within the limits; higher is better.";
      case CACHED_SHARE -> "of the store's files, in the page cache at the end.";
      case MAJOR_FAULTS -> "waits for a mapped page, for each operation.";
      case BYTES_READ -> "from storage, for each operation.";
      case OPEN -> "in a JVM that has just started.";
      case HEAP -> "after a full collection.";
      case NATIVE -> "resident, outside the heap and in no file.";
      case MAPPED -> "resident pages of files, the JVM's own too.";
      default -> plot.metric().unit() + ".";
    };
  }

  /** Whether it is noise in a smoketest, and judged by its interval in a benchmark. */
  static boolean isSpeed(Metric metric) {
    return Axis.of(metric) == Axis.TIME || Axis.of(metric) == Axis.RATE;
  }
}

package dev.kvbench.report.words;

import dev.kvbench.comparison.Direction;
import dev.kvbench.report.view.Axis;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.KeyType;
import dev.kvbench.spec.Metric;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Part;
import dev.kvbench.spec.Plot;
import dev.kvbench.text.Counts;

/** The words for what a chart shows. */
public final class PlotNames {
  private PlotNames() {}

  public static String of(Plot plot) {
    return (plot.part() == null ? "" : plot.part() + " ")
        + (plot.kind() == Plot.Kind.PERCENTILES ? "latency" : of(plot.metric()));
  }

  /** In plain words, with the id that the command line takes. */
  public static String of(Operation operation) {
    return switch (operation) {
      case WRITE -> "bulk load (write)";
      case READ_KEY -> "lookup (readKey)";
      case READ_FULL -> "lookup of the whole value (readFull)";
      case READ_SEQ -> "forward scan (readSeq)";
      case READ_REV -> "backward scan (readRev)";
      case READ_CRC -> "scan with CRC32 (readCrc)";
      case READ_XXH64 -> "scan with XXH64 (readXxh64)";
      case READ_MISS -> "lookup of an absent key (readMiss)";
      case READ_RANGE -> "range scan (readRange)";
      case UPDATE, DELETE, GROW, MIXED, REPLAY, RECOVER -> operation.toString();
    };
  }

  public static String of(DataShape data) {
    return "%s entries of %s, %s"
        .formatted(Counts.format(data.entries()), data.valuesText(), keysOf(data));
  }

  public static String keysOf(DataShape data) {
    KeyType keys = data.keys();
    return keys.fromTrace()
        ? "a trace's keys"
        : (keys.fromFile()
                ? "your own"
                : keys.kind() == KeyType.Kind.BYTES ? keys.size() + "-byte" : keys)
            + " keys, "
            + data.order()
            + " order";
  }

  public static String of(Metric metric) {
    return switch (metric) {
      case P999 -> "p99.9";
      case CPU -> "CPU";
      case DISK -> "size on disk";
      case WRITTEN -> "bytes written";
      case FIRST_READ -> "first read";
      case COMMIT_TIME -> "commit time";
      case RSS -> "resident memory";
      case RSS_ANON -> "peak memory";
      case CACHED -> "page cache";
      case MAX_RATE -> "highest rate";
      case CACHED_SHARE -> "cached share";
      case MAJOR_FAULTS -> "major faults";
      case BYTES_READ -> "bytes read";
      case HEAP -> "live heap";
      case FILES -> "open files";
      case NATIVE -> "native memory";
      case MAPPED -> "mapped pages";
      default -> metric.toString();
    };
  }

  /** What a change in cost is a change of. A rate counts as the time for one operation. */
  public static String costOf(Metric metric) {
    return Direction.of(metric) == Direction.HIGHER
        ? "time per operation" + (metric == Metric.MAX_RATE ? " at the highest rate" : "")
        : metric.toString();
  }

  public static String description(Plot plot) {
    if (plot.kind() == Plot.Kind.PERCENTILES) {
      return "from the median to the slowest call.";
    }
    return switch (plot.metric()) {
      case THROUGHPUT -> "operations a second; higher is better.";
      case TIME ->
          plot.part() == null
              ? "the mean for each entry or call, with the work that it put off."
              : plot.part() == Part.WRITE
                  ? "the mean, with its share of the commits and, except in a chart over the run, of deferred work."
                  : "the mean of a call.";
      case P50 -> "the median call.";
      case P90 -> "one call in 10 took longer.";
      case P99 -> "one call in 100 took longer.";
      case P999 -> "one call in 1,000 took longer.";
      case MAX -> "the slowest call.";
      case CPU -> "of all threads, for each operation.";
      case WRITTEN -> "bytes to storage for each byte stored.";
      case DISK -> "the blocks allocated on disk.";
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
  public static boolean isSpeed(Metric metric) {
    return Formats.axisOf(metric) == Axis.TIME || Formats.axisOf(metric) == Axis.RATE;
  }
}

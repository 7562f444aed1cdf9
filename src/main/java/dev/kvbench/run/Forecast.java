package dev.kvbench.run;

import static java.util.stream.Collectors.joining;

import dev.kvbench.model.Cell;
import dev.kvbench.model.Counts;
import dev.kvbench.model.DataShape;
import dev.kvbench.model.Groups;
import dev.kvbench.model.Mode;
import dev.kvbench.model.Sizes;
import dev.kvbench.probe.Machine;
import dev.kvbench.probe.Memory;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** What a plan will take, as far as that is known before it runs. */
public record Forecast(Plan plan, Path scratchParent) {
  private static final int DISK_OVERHEAD = 4;

  /** The plan as it is printed before a run. */
  @Override
  public String toString() {
    return Stream.of(
            Stream.of(headline()),
            details().stream(),
            diskEstimate().stream(),
            plan.capRefusals().values().stream().map(why -> "Unsupported: " + why + "."),
            warnings().stream().map(warning -> "Warning: " + warning))
        .flatMap(Function.identity())
        .collect(joining("\n"));
  }

  private String headline() {
    Request request = plan.request();
    long cells = plan.supported().size();
    long millis =
        request.mode() == Mode.SMOKETEST
            ? 0
            : request.rounds()
                * plan.supported().stream()
                    .mapToLong(cell -> plan.leastTimeOf(cell).toMillis())
                    .sum();
    return "kvbench %s: %s on %s, %s%s"
        .formatted(
            request.mode(),
            Counts.of(cells, "cell"),
            Counts.of(plan.stores().size(), "store"),
            Counts.of(request.rounds(), "round")
                + (request.overrides().memoryCap() == 0
                    ? ""
                    : ", capped at " + Sizes.format(request.overrides().memoryCap())),
            millis == 0 ? "" : ", at least " + clock(Duration.ofMillis(millis)));
  }

  /** A line for each study. */
  private List<String> details() {
    return Groups.of(plan.supported(), Cell::study).stream()
        .map(
            cells ->
                "  %s: %s, %s entries, %s bytes of data at a time"
                    .formatted(
                        cells.get(0).study(),
                        Counts.of(cells.size(), "cell"),
                        range(cells, DataShape::entries),
                        range(cells, DataShape::flatBytes)))
        .toList();
  }

  private Optional<String> diskEstimate() {
    long largest = largest(cell -> cell.data().withEntries(cell.capacity()));
    return Optional.of(largest)
        .filter(bytes -> bytes > 0)
        .map(
            bytes ->
                "Disk: about %s to %s GB at a time; stores take 1 to 4 times their bare keys and values."
                    .formatted(
                        gigabytes((double) largest(Cell::data)),
                        gigabytes((double) DISK_OVERHEAD * bytes)));
  }

  private long largest(Function<Cell, DataShape> data) {
    return plan.supported().stream().map(data).mapToLong(DataShape::flatBytes).max().orElse(0);
  }

  private static String gigabytes(double bytes) {
    BigDecimal rounded = BigDecimal.valueOf(bytes / 1e9).round(new MathContext(2));
    return rounded.doubleValue() < 10
        ? Counts.plain(rounded.doubleValue())
        : Counts.format(rounded.longValue());
  }

  private static String range(List<Cell> cells, ToLongFunction<DataShape> measure) {
    LongSummaryStatistics sizes =
        cells.stream().map(Cell::data).mapToLong(measure).summaryStatistics();
    return LongStream.of(sizes.getMin(), sizes.getMax())
        .distinct()
        .mapToObj(Counts::format)
        .collect(joining(" to "));
  }

  /** What would spoil the figures or not fit. */
  public List<String> warnings() {
    // A dry run makes no folder, so the nearest one that exists answers for it.
    Path scratch =
        Stream.iterate(scratchParent.toAbsolutePath(), Path::getParent)
            .filter(Files::exists)
            .findFirst()
            .orElseThrow();
    long largest = largest(Cell::data);
    String data =
        "The largest data set, " + Counts.format(largest) + " bytes before any overhead, ";
    List<String> warnings = new ArrayList<>();
    Machine.memoryBackedWarning(scratch, "give --dir a folder on the disk that you will use")
        .ifPresent(warnings::add);
    if (largest > scratch.toFile().getUsableSpace()) {
      warnings.add(data + "does not fit on the scratch disk; lower --entries or change --dir.");
    }
    if (plan.supported().stream()
        .anyMatch(cell -> plan.capOf(cell) == 0 && cell.data().flatBytes() > Memory.limit())) {
      warnings.add(data + "does not fit in memory, so reads will not be from a warm cache.");
    }
    return warnings;
  }

  static String clock(Duration time) {
    return String.format(
        Locale.ROOT, "%d:%02d:%02d", time.toHours(), time.toMinutesPart(), time.toSecondsPart());
  }
}

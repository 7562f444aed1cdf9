package dev.kvbench.spec;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.kvbench.model.BadInputException;
import dev.kvbench.text.Names;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A chart that a study asks for, written {@code [part] metric [series]} or {@code [part]
 * percentiles}.
 *
 * @param part null for all operations together
 */
public record Plot(Kind kind, @Nullable Part part, Metric metric) {
  private static final Pattern TEXT = Pattern.compile("(?:(\\w+) )??(\\w+)( series)?");
  private static final String PERCENTILES = "percentiles";

  public static final List<Plot> OF_PASSES = List.of(parse("time"));
  public static final List<Plot> OF_A_SEARCH = List.of(parse("maxRate"));
  public static final List<Plot> OF_TRAFFIC =
      Stream.of("p99", "throughput", "cpu", "disk", PERCENTILES).map(Plot::parse).toList();

  public enum Kind {
    FIGURE,
    /** From p50 to the maximum. Its findings are on p99. */
    PERCENTILES,
    SERIES
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public static Plot parse(String typed) {
    Matcher plot = TEXT.matcher(typed.strip());
    if (!plot.matches()) {
      throw new BadInputException(
          "'" + typed + "' is not a chart; write one like 'hit p99' or 'throughput series'");
    }
    Part part = plot.group(1) == null ? null : Names.find("part", plot.group(1), Part.class);
    if (plot.group(2).equals(PERCENTILES) && plot.group(3) == null) {
      return new Plot(Kind.PERCENTILES, part, Metric.P99);
    }
    return new Plot(
        plot.group(3) == null ? Kind.FIGURE : Kind.SERIES,
        part,
        Names.find("metric", plot.group(2), Metric.class));
  }

  public Slice slice() {
    return new Slice(part, null);
  }

  @JsonValue
  @Override
  public String toString() {
    return (part == null ? "" : part + " ")
        + (kind == Kind.PERCENTILES ? PERCENTILES : metric)
        + (kind == Kind.SERIES ? " series" : "");
  }
}

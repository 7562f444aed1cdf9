package dev.kvbench.spec;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.base.Splitter;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.Limits;
import dev.kvbench.text.Counts;
import dev.kvbench.text.Sizes;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How large values are: one size ({@code 100}), a uniform range ({@code 100-4000}), or several of
 * either with weights ({@code 100:90,1000-4000:10}).
 */
public record ValueSizes(List<Band> bands) {
  private static final int MAX_BANDS = 1_000;
  private static final long MAX_WEIGHT = 1_000_000_000_000L;
  private static final Pattern BAND =
      Pattern.compile("([^-:]+?)(?:(?:-|\\.\\.)([^-:]+))?(?::([^-:%]+)%?)?");

  public record Band(int from, int to, long weight) {
    @Override
    public String toString() {
      return from == to ? String.valueOf(from) : from + "-" + to;
    }
  }

  public static ValueSizes of(int size) {
    return new ValueSizes(List.of(new Band(size, size, 1)));
  }

  /** {@code name} is how a refusal refers to it. */
  public static ValueSizes parse(String name, String typed) {
    List<String> bands = Splitter.on(',').trimResults().splitToList(typed);
    if (bands.size() > MAX_BANDS) {
      throw new BadInputException(
          "%s has over %s sizes; join some into ranges".formatted(name, Counts.format(MAX_BANDS)));
    }
    // Several sizes need weights. Otherwise 1,000 would be read as two sizes.
    if (bands.size() > 1 && !bands.stream().allMatch(band -> band.contains(":"))) {
      throw malformed(name, typed);
    }
    return new ValueSizes(bands.stream().map(band -> band(name, band, bands.size() > 1)).toList());
  }

  /** Reads a flag, in which sizes without weights are a list: each is measured. */
  public static List<ValueSizes> parseList(String name, String typed) {
    return (typed.contains(":") || !typed.contains(",")
            ? List.of(typed)
            : Counts.listOfLarge(name, typed))
        .stream().map(one -> parse(name, one)).distinct().toList();
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static ValueSizes read(String text) {
    // Only a user's own values can be empty.
    return text.startsWith("0-")
        ? new ValueSizes(
            List.of(new Band(0, parse("a value size", text.substring(2)).largest(), 1)))
        : parse("a value size", text);
  }

  public int smallest() {
    return bands.stream().mapToInt(Band::from).min().orElseThrow();
  }

  public int largest() {
    return bands.stream().mapToInt(Band::to).max().orElseThrow();
  }

  public boolean vary() {
    return smallest() != largest();
  }

  public long totalWeight() {
    return bands.stream().mapToLong(Band::weight).sum();
  }

  public int mean() {
    double sum =
        bands.stream().mapToDouble(band -> (band.from + band.to) / 2.0 * band.weight).sum();
    return (int) Math.round(sum / totalWeight());
  }

  @JsonValue
  @Override
  public String toString() {
    return bands.stream()
        .map(band -> band + (bands.size() > 1 ? ":" + band.weight : ""))
        .collect(joining(","));
  }

  private static Band band(String name, String typed, boolean weighted) {
    Matcher band = BAND.matcher(typed);
    if (!band.matches()) {
      // Text that looks like one number, such as -5, gets the refusal for a number.
      Counts.parse(name, typed, Limits.VALUE_BYTES);
      throw malformed(name, typed);
    }
    long from = Sizes.parseValue(name, band.group(1));
    long to = band.group(2) == null ? from : Sizes.parseValue(name, band.group(2));
    if (to < from) {
      throw malformed(name, typed);
    }
    long weight = weighted ? Counts.parse("a weight of " + name, band.group(3), MAX_WEIGHT) : 1;
    return new Band((int) from, (int) to, weight);
  }

  private static BadInputException malformed(String name, String typed) {
    return new BadInputException(
        "%s cannot be '%s'; give a size such as 1000, a range such as 100-4000, or weights such as 100:90,4000:10"
            .formatted(name, typed));
  }
}

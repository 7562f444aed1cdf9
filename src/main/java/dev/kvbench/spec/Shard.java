package dev.kvbench.spec;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.kvbench.model.BadInputException;
import dev.kvbench.text.Counts;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** One of the parts that a run is split into, counted from 1. */
public record Shard(int index, int count) {
  public static final Shard WHOLE = new Shard(1, 1);

  private static final int MAX_COUNT = 1_000;
  private static final Pattern TEXT = Pattern.compile("(\\d{1,9}) ?/ ?(\\d{1,9})");

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public static Shard parse(String typed) {
    Matcher text = TEXT.matcher(typed.strip());
    if (text.matches()) {
      Shard shard = new Shard(Integer.parseInt(text.group(1)), Integer.parseInt(text.group(2)));
      if (shard.index >= 1 && shard.index <= shard.count && shard.count <= MAX_COUNT) {
        return shard;
      }
    }
    throw new BadInputException(
        "--shard cannot be '%s'; give I/N such as 1/3, with I from 1 to N and N up to %s"
            .formatted(typed, Counts.format(MAX_COUNT)));
  }

  /**
   * Cells with equal keys may be drawn or compared together, so one machine must measure them. The
   * entry count is no part of it: that can follow from a machine's memory.
   */
  public static Object panelOf(Cell cell, boolean sizeOnly) {
    return sizeOnly ? cell.study() : List.of(cell.study(), cell.data().withEntries(1));
  }

  /** This shard's panels. They are assigned in rotation, which is the same on every machine. */
  public <T> List<T> shareOf(List<T> panels) {
    return IntStream.range(0, panels.size())
        .filter(place -> place % count == index - 1)
        .mapToObj(panels::get)
        .toList();
  }

  /** What it adds to the end of a command. */
  public String flag() {
    return count == 1 ? "" : " --shard " + this;
  }

  @JsonValue
  @Override
  public String toString() {
    return index + "/" + count;
  }
}

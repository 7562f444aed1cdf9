package dev.kvbench.spec;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.kvbench.model.BadInputException;
import dev.kvbench.text.Counts;
import dev.kvbench.text.Names;
import dev.kvbench.text.OptionsText;
import java.util.Comparator;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a figure is of: a whole cell, one part of its traffic, one point of a series, or both.
 *
 * @param at where the point ends: in entries for a store that grows from empty, else in seconds
 * @param undisturbed whether the delays by other processes and the hypervisor are taken out
 */
public record Slice(@Nullable Part part, @Nullable Double at, boolean undisturbed)
    implements Comparable<Slice> {
  public static final Slice WHOLE = new Slice(null, null);

  private static final Comparator<Slice> ORDER =
      Comparator.comparing(Slice::at, Comparator.nullsFirst(Comparator.<Double>naturalOrder()))
          .thenComparing(Slice::part, Comparator.nullsFirst(Comparator.<Part>naturalOrder()))
          .thenComparing(Slice::undisturbed);
  private static final Pattern TEXT =
      Pattern.compile("(?:at=([\\d.]+))? ?(?:part=(\\w+))? ?(undisturbed=true)?");

  public Slice(@Nullable Part part, @Nullable Double at) {
    this(part, at, false);
  }

  public Slice asUndisturbed() {
    return new Slice(part, at, true);
  }

  /** Reads {@link #toString}, which is how a slice stands in a file. */
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public static Slice parse(String text) {
    Matcher slice = TEXT.matcher(text);
    if (!slice.matches()) {
      throw new BadInputException("'" + text + "' names no part or point");
    }
    return new Slice(
        slice.group(2) == null ? null : Names.find("part", slice.group(2), Part.class),
        slice.group(1) == null ? null : Double.valueOf(slice.group(1)),
        slice.group(3) != null);
  }

  /** The same as entries of a CSV row's options. */
  public Map<String, String> options() {
    Map<String, String> options = new TreeMap<>();
    if (at != null) {
      options.put("at", Counts.plain(at));
    }
    if (part != null) {
      options.put("part", part.toString());
    }
    if (undisturbed) {
      options.put("undisturbed", "true");
    }
    return options;
  }

  @Override
  public int compareTo(Slice other) {
    return ORDER.compare(this, other);
  }

  @JsonValue
  @Override
  public String toString() {
    return OptionsText.of(options());
  }
}

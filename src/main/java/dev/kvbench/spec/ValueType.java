package dev.kvbench.spec;

import com.google.common.base.CharMatcher;
import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.StoreOption;
import dev.kvbench.text.Counts;
import dev.kvbench.text.Names;
import dev.kvbench.text.Percentages;
import dev.kvbench.text.Sizes;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * How the value of a setting is read and written.
 *
 * @param parser takes the name to refuse it under, and the text
 * @param format gives the value's one spelling, which labels cells and CSV rows
 */
public record ValueType<T>(BiFunction<String, String, T> parser, Function<T, String> format) {
  static final ValueType<String> TEXT = of((name, typed) -> typed);
  static final ValueType<Boolean> FLAG =
      of((name, typed) -> Boolean.valueOf(StoreOption.Type.FLAG.check(name, typed)));
  static final ValueType<Double> PERCENTAGE = new ValueType<>(Percentages::parse, Counts::plain);
  static final ValueType<Double> WHOLE_PERCENTAGE =
      new ValueType<>(Percentages::parseWhole, Counts::plain);
  static final ValueType<Double> PART =
      new ValueType<>(
          (name, typed) ->
              Percentages.parse(
                  name,
                  typed,
                  share -> share > 0 && share < 100,
                  "a percentage above 0 and below 100"),
          Counts::plain);
  static final ValueType<List<ClientGroup>> CLIENTS =
      new ValueType<>(ClientGroup::parseAll, groups -> Joiner.on("; ").join(groups));
  static final ValueType<Slo> SERVICE_LEVELS = of(Slo::parse);
  static final ValueType<Long> BYTES =
      new ValueType<>((name, typed) -> Sizes.parse(name, typed, 1 << 20), Sizes::format);
  static final ValueType<List<String>> JVM_FLAGS =
      new ValueType<>(ValueType::jvmFlags, flags -> String.join(" ", flags));

  static ValueType<Long> count(long max) {
    return of((name, typed) -> Counts.parse(name, typed, max));
  }

  static ValueType<Double> positive(long max) {
    return new ValueType<>((name, typed) -> Counts.positive(name, typed, max), Counts::plain);
  }

  static <T> ValueType<T> oneOf(T[] choices) {
    // The refusal says "unknown durability" for the key and for its flag alike.
    return of(
        (name, typed) ->
            Names.find(name.replace("--", ""), typed, List.of(choices), Object::toString));
  }

  /** The same, with one more word that stands for a value. */
  ValueType<T> or(String word, T meaning) {
    return new ValueType<>(
        (name, typed) -> typed.equalsIgnoreCase(word) ? meaning : parser.apply(name, typed),
        value -> meaning.equals(value) ? word : format.apply(value));
  }

  /** Checks the text, and returns it in its one spelling. */
  public String normalize(String name, String typed) {
    return format.apply(parser.apply(name, typed));
  }

  private static <T> ValueType<T> of(BiFunction<String, String, T> parser) {
    return new ValueType<>(parser, String::valueOf);
  }

  private static List<String> jvmFlags(String name, String typed) {
    List<String> flags =
        Splitter.on(CharMatcher.whitespace()).omitEmptyStrings().splitToList(typed);
    for (String flag : flags) {
      // The JVM would take any other word for the main class.
      if (!flag.startsWith("-")) {
        throw new BadInputException(
            "'%s' is no JVM flag; write each as one word, such as -Xmx2g or --add-opens=m/p=ALL-UNNAMED"
                .formatted(flag));
      }
    }
    return flags;
  }
}
